"""The games on offer."""

from rules import racetrack, sprouts
from rules.interface import AnyRules

GAMES: dict[str, AnyRules] = {rules.kind: rules for rules in [racetrack.RULES, sprouts.RULES]}
