"""The games on offer."""

from rules import racetrack
from rules.interface import AnyRules

GAMES: dict[str, AnyRules] = {rules.kind: rules for rules in [racetrack.RULES]}
