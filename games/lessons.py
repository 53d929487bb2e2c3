"""Lessons, on the real board and the real referee. They need no account, and store nothing."""

import re
from functools import partial
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from ninja import Router
from pydantic import BaseModel, Field

from accounts import limits
from accounts.refusals import Conflict, NotFound, Refusal
from games.actions.moves import work_out_for
from games.thinking import resolve
from rules.interface import AnyRules, State, Step
from rules.registry import GAMES
from rules.values import Json, Value
from sheets import svg

router = Router(tags=["Lessons"], auth=None)


class Attempt(Value):
    moves: Annotated[list[Json], Field(min_length=1, max_length=100)]


class Tried(Value):
    move: Json


class Outcome(BaseModel):
    passed: bool | None = Field(description="Null while the step goes on.")
    text: str
    picture: str
    ply: int
    prompt: Json | None


@require_safe
def lesson_page(request: HttpRequest, kind: str, number: int = 1) -> HttpResponse:
    rules, step = _step(kind, number)
    seat, back = _pupil(rules, step.position), request.GET.get("back", "")
    context = {
        "rules": rules,
        "step": step,
        "steps": rules.lesson(),
        "number": number,
        "back": back if re.fullmatch(r"/(games|invite)/\w+/", back) else None,
        "board": mark_safe(_picture(rules, step.position)),
        "controls": f"games/controls/{kind}.html",
        "facts": {
            "kind": kind,
            "number": number,
            "seat": seat,
            "prompt": rules.prompt(step.position, seat),
        },
    }
    return render(request, "games/lesson.html", context)


@router.post("/{kind}/{number}", response=Outcome)
def attempt(request: HttpRequest, kind: str, number: int, body: Attempt) -> Outcome:
    """Takes all of the pupil's moves in this step so far."""
    rules, step = _step(kind, number)
    limits.LESSONS.spend_from(request)
    position, seat, passed = step.position, _pupil(rules, step.position), None
    for move in body.moves:
        if passed is not None:
            raise Conflict("step_over", "This step is over before the last of those moves.")
        record = work_out_for(position, partial(resolve, position, seat, move))
        position = rules.apply(position, record)
        passed = step.judge(record, position)
    told = rules.describe(record, ["You" if each == seat else "Red" for each in range(8)])
    verdict = {None: "", True: step.praise, False: step.hint}[passed]
    return Outcome(
        passed=passed,
        text=f"{told} {verdict}".strip(),
        picture=_picture(rules, position),
        ply=position.ply,
        prompt=rules.prompt(position, seat) if passed is None else None,
    )


@router.post("/{kind}/{number}/preview", response=Json)
def preview_in_lesson(request: HttpRequest, kind: str, number: int, body: Tried) -> Json:
    rules, step = _step(kind, number)
    if not rules.preview:
        raise Refusal("no_preview", f"{rules.name} has no previews. Make the move itself.")
    limits.LESSONS.spend_from(request)
    task = partial(rules.preview, step.position, _pupil(rules, step.position), body.move)
    return work_out_for(step.position, task)


def _step(kind: str, number: int) -> tuple[AnyRules, Step[Any, Any]]:
    steps = GAMES[kind].lesson() if kind in GAMES else ()
    if not 1 <= number <= len(steps):
        raise NotFound("unknown_lesson", "There is no such lesson. The rules pages link to all.")
    return GAMES[kind], steps[number - 1]


def _pupil(rules: AnyRules, position: State) -> int:
    return min(rules.to_move(position))


def _picture(rules: AnyRules, position: State) -> str:
    return svg.render(rules.scene(position), f"The lesson. {rules.progress(position)}", themed=True)
