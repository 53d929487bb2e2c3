"""Reads the tracks, routes or waypoints of a GPX file, as they look from above with north up."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING
from xml.etree.ElementTree import ParseError

import numpy as np

from maps.importers.drawing import Drawing, Unreadable
from maps.importers.geojson import project
from maps.importers.joining import Points, Stroke
from maps.importers.recordings import recorded_lines
from maps.importers.strokes import drawing_of
from maps.importers.text import as_title
from maps.importers.xml_slips import xml_cause
from phrases import phrase

if TYPE_CHECKING:
    from gpxpy.geo import Location
    from gpxpy.gpx import GPX

MAX_POSITIONS, MAX_LINES, MAX_TAGS = 200_000, 2_000, 1_500_000

_OPENING = re.compile(r"(?:\s*+(?:<\?[^>]*+>|<!--(?>.*?-->)|<!DOCTYPE[^>\[]*+>))*+\s*+<gpx\b", re.S)
_READING = re.compile(r"<(?!name>)([\w:]++)>[^<\n]*+</\1>")
"""A height, a time or the like. None is used, and the library refuses a file for one odd value."""


def is_gpx(text: str) -> bool:
    """False of a file that declares entities, so that none are ever expanded."""
    return _OPENING.match(text) is not None


def read_gpx(text: str) -> Drawing:
    """The recorded tracks if there are any, or else the routes, or else the waypoints in order."""
    gpx = _parse(text)
    tracks = _lines([segment.points for track in gpx.tracks for segment in track.segments])
    lines = tracks or _lines([route.points for route in gpx.routes]) or _lines([gpx.waypoints])
    if all(len(line) < 2 for line in lines):
        message = phrase("The GPX has no lines. It needs a track, a route or several waypoints.")
        raise Unreadable("no_lines", message)
    flat = [project(line, lines[0][0]) * (1, -1) for line in lines]
    strokes = recorded_lines(flat) if tracks else [Stroke(line) for line in flat if len(line) > 1]
    names = [*(each.name for each in gpx.tracks), *(each.name for each in gpx.routes), gpx.name]
    return drawing_of(strokes, "gpx", next(filter(None, map(as_title, filter(None, names))), ""))


def _parse(text: str) -> "GPX":
    # Imported late, so that a server that reads no GPX does not hold the library in memory.
    import gpxpy.gpx  # noqa: PLC0415

    xml = _READING.sub("", text.lstrip())
    if (
        xml.count("<") > MAX_TAGS
        or sum(xml.count(tag) for tag in ("<trkpt", "<rtept", "<wpt")) > MAX_POSITIONS
        or xml.count("<trkseg>") + xml.count("<rte>") > MAX_LINES
    ):
        message = phrase("The GPX holds too much. Export one lap or one short outing.")
        raise Unreadable("too_complex", message)
    try:
        return gpxpy.parse(xml)
    except (gpxpy.gpx.GPXException, ValueError) as fault:
        if isinstance(cause := fault.__cause__, ParseError):
            message = phrase(
                "The GPX is broken at line {line}: {cause}. Export it again.",
                line=cause.position[0] + text.count("\n", 0, text.index("<")),
                cause=xml_cause(cause.code),
            )
            raise Unreadable("broken_gpx", message) from None
        raise _bad_position() from None


def _lines(lists: Sequence[Sequence["Location"]]) -> list[Points]:
    """Longitudes and latitudes, without the zeros that a receiver records while it has no fix."""
    lines = [np.array([(at.longitude, at.latitude) for at in each]) for each in lists if each]
    if not all((np.abs(line) <= (360, 90)).all() for line in lines):
        raise _bad_position()
    lines = [line[line.any(axis=1)] for line in lines if line.any()]
    return lines if sum(map(len, lines)) > 1 else []


def _bad_position() -> Unreadable:
    message = phrase(
        "The GPX has a point whose latitude or longitude is missing, or is not in degrees. "
        "Export it again."
    )
    return Unreadable("broken_gpx", message)
