"""Parses an SVG's CSS with tinycss2, within limits. Nothing that it imports is opened."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import tinycss2
from tinycss2.ast import Node
from tinycss2.color4 import Color, parse_color

from maps.importers.drawing import Unreadable
from phrases import phrase

MAX_SEPARATORS = 500_000
"""In one style sheet or attribute. They bound its tokens, and so the memory that it takes."""
MAX_VALUE_LENGTH = 1_000
"""No more of a colour or a transform is read."""


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False


def rules(sheet: str, names: Container[str]) -> Iterator[tuple[list[Node], list[Declaration]]]:
    """The selectors and declarations of each rule that sets these properties or variables.

    Rules inside @media and the like are passed over, unless they are for every screen.
    """
    with _within_limits(sheet):
        for rule in _on_screen(tinycss2.parse_stylesheet(sheet, skip_comments=True)):
            if rule.type == "qualified-rule" and (found := _declarations(rule.content, names)):
                yield rule.prelude, found


def declarations(attribute: str, names: Container[str]) -> list[Declaration]:
    """What a style attribute sets of these properties, and its variables."""
    with _within_limits(attribute):
        return _declarations(attribute, names)


def tokens(value: str) -> list[Node]:
    """The parts of a property's value, without white space."""
    if not value:
        return []
    parts = tinycss2.parse_component_value_list(value[:MAX_VALUE_LENGTH], skip_comments=True)
    return [part for part in parts if part.type != "whitespace"]


@lru_cache(maxsize=256)
def is_transparent(colour: str) -> bool:
    try:
        parsed = parse_color(colour[:MAX_VALUE_LENGTH])
    except ValueError:  # The library's answer to an empty color().
        return False
    return isinstance(parsed, Color) and not parsed.alpha


def too_complex() -> Unreadable:
    message = phrase("The SVG's style sheet is too complex. Save it with inline styles.")
    return Unreadable("too_complex", message)


def _on_screen(found: Iterable[Node]) -> Iterator[Node]:
    for rule in found:
        if rule.type != "at-rule":
            yield rule
        elif rule.lower_at_keyword == "media" and rule.content:
            media = tinycss2.serialize(rule.prelude).lower().split(",")
            if {each.strip() for each in media} & {"all", "screen", "only screen"}:
                yield from _on_screen(tinycss2.parse_rule_list(rule.content, skip_comments=True))


def _declarations(block: str | Iterable[Node], names: Container[str]) -> list[Declaration]:
    return [
        Declaration(each.lower_name, value, each.important)
        for each in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if each.type == "declaration"
        and (each.lower_name in names or each.name.startswith("--"))
        and (value := tinycss2.serialize(each.value).strip())
    ]


@contextmanager
def _within_limits(css: str) -> Iterator[None]:
    if len(css) > MAX_SEPARATORS and re.subn("[^a-zA-Z0-9]", "", css)[1] > MAX_SEPARATORS:
        raise too_complex()
    try:
        yield
    # Brackets nested hundreds deep, or a number of thousands of digits.
    except (RecursionError, ValueError):
        raise too_complex() from None
