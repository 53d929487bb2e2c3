"""The slow facts about a track: its pars, and the games that they rule out."""

from collections.abc import Iterator

from rules.interface import Analysis, IllegalSetup
from rules.racetrack.course import course_of
from rules.racetrack.map import Track
from rules.racetrack.referee import MAX_ROUNDS
from rules.racetrack.solver import pars
from rules.racetrack.state import Options
from rules.values import Problem, error, warning

Pars = tuple[int | None, ...]


class TrackAnalysis(Analysis):
    par: Pars
    """For each start. None where the finish cannot be reached."""
    par4: Pars
    """The same with four-way steering."""


def analyse_map(track: Track) -> TrackAnalysis:
    par, par4 = pars(course_of(track), (8, 4))
    best = min(filter(None, par), default=None)
    return TrackAnalysis(
        summary=f"Par {best}" if best else "Cannot be finished",
        # A guess at a person: between the medium bot and the easy one.
        turns=min(round(best * 1.25), MAX_ROUNDS) if best else None,
        par=par,
        par4=par4,
        problems=tuple(_problems(track, par)),
    )


def _problems(track: Track, par: Pars) -> Iterator[Problem]:
    for number, (at, moves) in enumerate(zip(track.starts, par, strict=True), start=1):
        if moves is None:
            message = (
                f"No car can get from start {number} to the finish without crashing. "
                "Open up the road, or move the start, a checkpoint, the oil or a boost."
            )
            yield error("cannot_finish", message, at)
        elif moves > MAX_ROUNDS:
            message = (
                f"From start {number} the finish is {moves} moves away, but a race ends after "
                f"{MAX_ROUNDS} rounds. Shorten or widen the road."
            )
            yield warning("too_long", message, at)


def check_setup(analysis: TrackAnalysis, options: Options, seats: int) -> None:
    par = (analysis.par if options.steering == 8 else analysis.par4)[:seats]
    if None not in par:
        return
    refusal = f"No car can finish from start {par.index(None) + 1} of this track"
    if None in analysis.par[:seats]:
        raise IllegalSetup("cannot_finish", f"{refusal}. Choose another track.")
    message = f"{refusal} with four-way steering. Choose eight-way steering or a roomier track."
    raise IllegalSetup("cannot_finish", message)
