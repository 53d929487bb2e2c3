"""Reads a map document of any game, and says what is wrong with it."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from phrases import commas, phrase, plural
from rules.credit import Terms
from rules.interface import Map
from rules.registry import GAMES
from rules.values import Json, Problem, complaint, error, errors

MAX_POINTS = 5_000
MAX_COMPLAINTS = 10


@dataclass(frozen=True)
class Reading:
    """A parsed map document and its problems."""

    map: Map | None
    """None if the document could not even be parsed."""
    problems: list[Problem]
    terms: Terms = field(default_factory=Terms)

    @property
    def document(self) -> Json | None:
        """The parsed map, and whichever of the terms came with it."""
        terms = {name: value for name, value in self.terms.to_json().items() if value is not None}
        return self.map.to_json() | terms if self.map else None

    @property
    def playable(self) -> Map | None:
        return None if errors(self.problems) else self.map


def read_map(document: object) -> Reading:
    """Parses and checks an untrusted document."""
    if not isinstance(document, dict):
        return _unreadable("malformed_map", phrase("A map is a JSON object."))
    kind = document.get("kind")
    if not isinstance(kind, str) or kind not in GAMES:
        message = phrase("kind: this should be one of {kinds}.", kinds=commas(GAMES))
        return _unreadable("unknown_kind", message)
    if isinstance(title := document.get("title"), str) and not title.strip():
        return _unreadable("malformed_map", phrase("Give the map a title."))
    version = document.get("format")
    if isinstance(version, bool):
        return _unreadable("malformed_map", phrase("format: this should be 1."))
    if isinstance(version, int) and version > 1:
        return _unreadable(
            "newer_format", phrase("This map is in a newer format than this site reads.")
        )
    drawn = {name: value for name, value in document.items() if name not in Terms.model_fields}
    if (points := _count_points(drawn)) > MAX_POINTS:
        message = plural(
            "The map has {count:,} point. Simplify it to at most {most:,}.",
            "The map has {count:,} points. Simplify it to at most {most:,}.",
            points,
            most=MAX_POINTS,
        )
        return _unreadable("too_many_points", message)
    try:
        parsed, terms = GAMES[kind].map_type.model_validate(drawn), read_terms(document)
    except ValidationError as refusal:
        details = refusal.errors()[:MAX_COMPLAINTS]
        return Reading(None, [error("malformed_map", complaint(detail)) for detail in details])
    return Reading(parsed, GAMES[kind].check_map(parsed), terms)


def read_terms(document: object) -> Terms:
    """The terms of a document that `read_map` could parse. It raises for any other."""
    assert isinstance(document, dict)
    return Terms.model_validate({name: document.get(name) for name in Terms.model_fields})


def analyse(document: Json) -> tuple[Json, list[Problem]]:
    """A playable document's analysis, as JSON, and the problems that it found."""
    rules = GAMES[document["kind"]]
    analysis = rules.analyse_map(rules.map_type.model_validate(document))
    return analysis.to_json(), list(analysis.problems)


def _unreadable(code: str, message: str) -> Reading:
    return Reading(None, [error(code, message)])


def _count_points(document: Json) -> int:
    """Counts the innermost lists, before the document has been parsed."""
    count = 0
    waiting: list[object] = [value for key, value in document.items() if key != "size"]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting.extend(value.values())
        elif isinstance(value, list):
            if value and isinstance(value[0], list | dict):
                waiting.extend(value)
            else:
                count += bool(value)
    return count
