"""Works out CSS numbers, lengths and angles, with their units and with calc() and its kin."""

import math
from typing import Literal, NamedTuple

from tinycss2.ast import Node

FARTHEST = 1e12
PIXELS = {
    **{"px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6},
    **{"pt": 96 / 72, "pc": 16, "em": 16, "ex": 8},
}
"""How many there are in each unit of length."""
DEGREES = {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}

_DEEPEST = 20


class Amount(NamedTuple):
    value: float
    """In pixels or in degrees, if it is not a plain number."""
    kind: Literal["number", "length", "angle", "percentage"]


def amount(token: Node, whole: float) -> Amount | None:
    """What the token comes to, or None if it is no amount. A percentage is of the whole."""
    try:
        value, kind = _amount(token, whole, 0)
    except (ValueError, ArithmeticError):
        return None
    return Amount(max(-FARTHEST, min(value, FARTHEST)), kind)


def arguments(tokens: list[Node]) -> list[list[Node]]:
    """The tokens between commas, without white space."""
    groups: list[list[Node]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        elif token.type not in {"whitespace", "comment"}:
            groups[-1].append(token)
    return groups


def _amount(token: Node, whole: float, depth: int) -> Amount:
    match token.type:
        case "number":
            return Amount(token.value, "number")
        case "percentage":
            return Amount(token.value * whole / 100, "percentage")
        case "dimension" if token.lower_unit in PIXELS:
            return Amount(token.value * PIXELS[token.lower_unit], "length")
        case "dimension" if token.lower_unit in DEGREES:
            return Amount(token.value * DEGREES[token.lower_unit], "angle")
        case "() block" if 0 < depth < _DEEPEST:
            return _call("calc", token.content, whole, depth + 1)
        case "function" if depth < _DEEPEST:
            return _call(token.lower_name, token.arguments, whole, depth + 1)
    raise ValueError


def _call(name: str, tokens: list[Node], whole: float, depth: int) -> Amount:
    match name, [_sum(each, whole, depth) for each in arguments(tokens)]:
        case "calc", [only]:
            return only
        case "min", options:
            return min(options)
        case "max", options:
            return max(options)
        case "clamp", [least, wanted, most]:
            return max(least, min(wanted, most))
    raise ValueError


def _sum(tokens: list[Node], whole: float, depth: int) -> Amount:
    """Amounts with + - * or / between them. The result has the kind of the first with a unit."""
    if len(tokens) % 2 == 0:
        raise ValueError
    operands = [_amount(each, whole, depth) for each in tokens[::2]]
    terms = [operands[0].value]
    for sign, (value, _) in zip(tokens[1::2], operands[1:], strict=True):
        if sign == "*":
            terms[-1] *= value
        elif sign == "/":
            terms[-1] /= value
        elif sign in ("+", "-"):
            terms.append(value if sign == "+" else -value)
        else:
            raise ValueError
    kinds = (each for each in operands if each.kind != "number")
    return Amount(sum(terms), next(kinds, operands[0]).kind)
