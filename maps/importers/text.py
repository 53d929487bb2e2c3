"""Reads text, titles and JSON."""

import json
import re
import unicodedata
from math import inf

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from maps.importers.drawing import Unreadable
from maps.importers.json_slips import not_json
from phrases import phrase

TITLE_LENGTH = 100
DECLARATION_LENGTH = 100
MAX_DEPTH, MAX_LISTS = 30, 1_000_000

_WRAPPING = re.compile(r"\A(\s*+(```|//).*+)++|^```\s*+\Z", re.MULTILINE)
"""The comments above a file, and the code fence that comes with it from a chat."""


def decode(content: bytes) -> str:
    """The text, with plain line ends and without the marks that editors leave at either end."""
    # The library judges by how much text looks like prose, and so takes some sound UTF-8 for
    # Windows-1252 or UTF-16. It is given few encodings and no sample to judge, which leaves the
    # first that fits, beginning with any that the file declares. Latin-1 fits any bytes.
    encodings = [json.detect_encoding(content).removesuffix("-sig"), "cp1252", "latin_1"]
    matches = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=inf,
        cp_isolation=[*encodings, any_specified_encoding(content, DECLARATION_LENGTH) or "latin_1"],
    )
    text = str(matches.best())
    text = text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # The wrapping leaves its line ends behind, so that messages count lines as an editor does.
    text = _WRAPPING.sub(lambda match: "\n" * match[0].count("\n"), text)
    return unicodedata.normalize("NFC", text)


def as_title(text: str) -> str:
    """One short line that a map can be called."""
    letters = (
        " " if unicodedata.category(letter) in {"Cc", "Cs", "Cn"} else letter
        for letter in text.strip()[: TITLE_LENGTH * 10]
    )
    return " ".join("".join(letters).split())[:TITLE_LENGTH].rstrip()


def parse_json(text: str) -> object:
    """The value, with every key in lower case."""
    if text.count("[") + text.count("{") > MAX_LISTS:
        raise Unreadable("too_complex", phrase("The JSON holds too much. Export the map alone."))
    try:
        value = json.loads(
            text, object_pairs_hook=lambda pairs: {key.lower(): value for key, value in pairs}
        )
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as fault:
        raise not_json(fault) from None
    except ValueError:
        raise Unreadable(
            "not_json", phrase("The JSON has a number with too many digits.")
        ) from None
    _check_depth(value)
    return value


def _check_depth(value: object) -> None:
    """Refuses deep nesting, which may parse and yet be too deep to send to another process."""
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, list | dict)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise _too_deep()


def _too_deep() -> Unreadable:
    return Unreadable("not_json", phrase("The file is nested too deeply to be a map."))
