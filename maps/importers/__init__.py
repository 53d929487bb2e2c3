"""Reads a file of any supported format, recognising the format by the content."""

import re

from maps.importers.builders import build, default_choices, doubts
from maps.importers.drawing import Drawing, Hints, Unreadable
from maps.importers.geojson import is_geojson, read_geojson
from maps.importers.gpx import is_gpx, read_gpx
from maps.importers.grid.reading import read_grid
from maps.importers.picture.decoding import is_picture
from maps.importers.svg import read_svg
from maps.importers.text import decode, parse_json
from maps.importers.unsupported import refuse_by_json_type, refuse_by_signature, unknown_format
from phrases import phrase
from rules.values import Problem

__all__ = ["MAX_BYTES", "Unreadable", "document_from", "map_from", "read_file"]

MEGABYTE = 2**20
MAX_BYTES = 25 * MEGABYTE
MAX_SVG_BYTES = 5 * MEGABYTE
MAX_DOCUMENT_BYTES = MEGABYTE

_TITLE_IN_BRACKETS = re.compile(r'\s*+[\[{<](?!svg)[^\n"<\]}>]*+[\]}>][^\n"<]*+\n\s*+[\w@#.-]')


def read_file(content: bytes, threshold: int | None = None, hints: Hints | None = None) -> Drawing:
    """The lines or the whole map in a file. Raises Unreadable. The last two are for pictures."""
    _limit(content, MAX_BYTES, phrase("A file"))
    if is_picture(content):
        from maps.importers.picture.importing import import_picture  # noqa: PLC0415

        return import_picture(content, threshold, hints or Hints())
    refuse_by_signature(content)
    text = decode(content)
    if not text.strip():
        raise Unreadable("empty_file", phrase("The file is empty."))
    if is_gpx(text):
        return read_gpx(text)
    opening = "" if _TITLE_IN_BRACKETS.match(text) else text.lstrip()[0]
    if opening == "<":
        _limit(content, MAX_SVG_BYTES, phrase("An SVG"))
        return read_svg(text)
    if opening in {"{", "["}:
        return _read_json(content, text)
    if "\0" in text:
        raise unknown_format()
    _limit(content, MAX_DOCUMENT_BYTES, phrase("A text grid"))
    return read_grid(text)


def document_from(content: bytes, kind: str | None) -> object:
    """The unchecked map that default choices make of a file. A whole map keeps its own kind."""
    return map_from(content, kind)[0]


def map_from(content: bytes, kind: str | None) -> tuple[object, list[Problem]]:
    """As `document_from`, with a warning if the map may well not be what the file shows."""
    drawing = read_file(content, hints=Hints(kind=kind))
    if drawing.document is not None:
        return drawing.document, []
    choices = default_choices(drawing, kind)
    return build(drawing, choices), doubts(drawing, choices)


def _read_json(content: bytes, text: str) -> Drawing:
    value = parse_json(text)
    if not isinstance(value, dict):
        raise Unreadable("malformed_map", phrase("A map is a JSON object, and so is GeoJSON."))
    if is_geojson(value):
        return read_geojson(value)
    if isinstance(name := value.get("type"), str):
        refuse_by_json_type(name)
    _limit(content, MAX_DOCUMENT_BYTES, phrase("A map document"))
    if isinstance(kind := value.get("kind"), str):
        value["kind"] = kind.strip().lower()
    return Drawing(source="document", document=value)


def _limit(content: bytes, most: int, what: str) -> None:
    if len(content) > most:
        message = phrase(
            "The file is too large. {what} is at most {size} MB.", what=what, size=most // MEGABYTE
        )
        raise Unreadable("too_large", message)
