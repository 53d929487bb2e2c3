"""Turns what a GPS receiver recorded into clean lines, and several laps into one. All in metres."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.importers.joining import Points, Stroke

_Complex = NDArray[np.complex128]

MOST_NOISE = 8
"""Anything rougher than this is the shape of the line, and not the receiver's error."""
DRIFT = 15
"""How far apart two laps of one circuit may be recorded."""
LONGEST_PAUSE = 0.15
"""A recording goes on after a break of up to this share of its width."""
SAME_WAY = 0.85
"""The cosine of the widest angle between two passes that go the same way."""
MOSTLY = 0.7
"""A loop that is driven only once is the lap if it is this share of the recording."""
RETRACED = 0.95
MAX_SAMPLES, PROBES = 20_000, 300


def recorded_lines(segments: Sequence[Points]) -> list[Stroke]:
    """A line for each unbroken outing. One that goes round a circuit gives a typical lap."""
    segments = [_without_jumps(segment) for segment in segments]
    longest_pause = LONGEST_PAUSE * _width(np.concatenate(segments))
    outings = [[segments[0]]]
    for segment in segments[1:]:
        if dist(outings[-1][-1][-1], segment[0]) > longest_pause:
            outings.append([])
        outings[-1].append(segment)
    lines = (_smoothed(np.concatenate(outing)) for outing in outings)
    return [_lap(line) or _driven_once(line) for line in lines if _width(line) > 0]


def _width(points: Points) -> float:
    return float(np.ptp(points, axis=0).max())


def _steps(points: Points) -> Points:
    return np.asarray(np.hypot(*np.diff(points, axis=0).T))


def _without_jumps(points: Points) -> Points:
    """Drops up to three fixes in a row that leap far from the line, as reflected signals do.

    The first fixes are often wild too. A plotted line has long steps as well, but it does not come
    back to where it left.
    """
    if len(points) < 20:
        return points
    steps = _steps(points)
    leaps = np.flatnonzero(steps > max(2 * DRIFT, 5 * float(np.quantile(steps, 0.9))))
    kept = np.ones(len(points), bool)
    for away, back in pairwise(leaps):
        if back - away <= 3 and dist(points[away], points[back + 1]) < steps[away] / 2:
            kept[away + 1 : back + 1] = False
    for first in leaps[leaps < 3]:
        if steps[first] > _width(points[first + 1 :]):
            kept[: first + 1] = False
    return points[kept]


def _smoothed(points: Points) -> Points:
    """Evenly spaced points, without the jitter or the knots where the receiver stood still."""
    if len(points) < 20 or not (width := _width(points)):
        return _spaced(points)
    # For white noise, the median length of a third difference is 5.3 deviations.
    noise = float(np.median(np.hypot(*np.diff(points, 3, axis=0).T))) / 5.3
    radius = min(3 * min(noise, MOST_NOISE), width / 30)
    middles, count = [complex(*points[0])], 1
    for point in (points[1:] @ (1, 1j)).tolist():
        if abs(point - middles[-1]) > radius:
            middles.append(point)
            count = 1
        else:
            count += 1
            middles[-1] += (point - middles[-1]) / count
    line = _spaced(np.column_stack([np.real(middles), np.imag(middles)]))
    if radius and len(line) > 2:
        spread = max(0.1, radius / float(_steps(line).mean()))
        line = _blurred(line, spread)
    return _spaced(line)


def _blurred(line: Points, spread: float) -> Points:
    """A Gaussian blur over so many points. SciPy has one, but is too big to keep in a server."""
    reach = int(3 * spread) + 1
    weights = np.exp(-((np.arange(-reach, reach + 1) / spread) ** 2) / 2)
    padded = np.pad(line, ((reach, reach), (0, 0)), mode="edge")
    return np.column_stack(
        [np.convolve(axis, weights / weights.sum(), "valid") for axis in padded.T]
    )


def _spaced(points: Points) -> Points:
    gone = np.append(0, np.cumsum(_steps(points)))
    if gone[-1] < 0.01:
        return points[:1]
    count = min(MAX_SAMPLES, int(gone[-1] / min(2, _width(points) / 200)))
    places = np.linspace(0, gone[-1], count)
    return np.column_stack([np.interp(places, gone, axis) for axis in points.T])


def _reach(line: Points) -> float:
    """How near two passes must be to count as the same place."""
    return max(min(DRIFT, _width(line) / 12), float(_steps(line).max()))


def _driven_once(line: Points) -> Stroke:
    """A loop if the line ends where it began, unless it came back by the way that it went."""
    if dist(line[0], line[-1]) > _width(line) / 12:
        return Stroke(line)
    there, back = np.array_split(line, 2)
    if _share_on(there, back, _reach(line)) > RETRACED:
        return Stroke(there)
    return Stroke(line, closed=True)


def _lap(line: Points) -> Stroke | None:
    """A lap of the usual length, so not one through the pits. None if the line is no circuit."""
    reach = _reach(line)
    points = np.asarray(line @ (1, 1j), complex)
    headings = np.exp(1j * np.angle(np.gradient(points)))
    stride = 1 + len(line) // PROBES
    laps = [
        (first, first + length)
        for first in range(0, len(line), stride)
        if (length := _return(points[first:], headings[first:], reach))
    ]
    if not laps:
        return None
    usual = sorted(end - first for first, end in laps)[len(laps) // 2]
    alike = [(first, end) for first, end in laps if abs(end - first - usual) <= usual / 50]
    first, end = alike[len(alike) // 2]
    lap = line[first : end + 1]
    if len(alike) * stride < usual / 2 and _share_on(lap, line[::stride], reach) < MOSTLY:
        return None
    # The gap between its ends is spread over the whole lap, so that the seam has no kink.
    lap = lap + np.linspace(0, 1, len(lap))[:, None] * (lap[0] - lap[-1])
    return Stroke(lap[:-1], closed=True)


def _return(points: _Complex, headings: _Complex, reach: float) -> int | None:
    """The index at which the line, having left its first point, passes it again the same way."""
    gaps = np.abs(points - points[0])
    has_left = np.maximum.accumulate(gaps) > 4 * reach
    back = has_left & (gaps < reach) & ((headings / headings[0]).real > SAME_WAY)
    if not back.any():
        return None
    first = int(back.argmax())
    passing = np.logical_and.accumulate(gaps[first:] < reach)
    return first + int(gaps[first:][passing].argmin())


def _share_on(lap: Points, samples: Points, reach: float) -> float:
    path = shapely.LineString(lap)
    shapely.prepare(path)
    return float(shapely.dwithin(path, shapely.points(samples), reach).mean())
