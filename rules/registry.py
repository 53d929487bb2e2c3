"""The games on offer."""

from rules import racetrack, spacewars, sprouts
from rules.interface import AnyRules

_OFFERED: list[AnyRules] = [racetrack.RULES, sprouts.RULES, spacewars.RULES]
GAMES = {rules.kind: rules for rules in _OFFERED}
