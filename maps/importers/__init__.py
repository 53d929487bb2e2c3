"""Turns a file into a map document."""

import json

from rules.interface import Illegal

MAX_BYTES = 2**20


class Unreadable(Illegal):
    pass


def import_file(content: bytes) -> object:
    """The document is not yet checked."""
    if len(content) > MAX_BYTES:
        raise Unreadable("too_large", "The file is too large. A map document is at most 1 MB.")
    text = _decode(content).strip(" \t\r\n\0\x1a\ufeff")
    if not text:
        raise Unreadable("empty_file", "The file is empty.")
    try:
        return json.loads(text)
    except RecursionError:
        raise Unreadable("not_json", "The file is nested too deeply to be a map.") from None
    except ValueError as error:
        raise Unreadable("not_json", f"The file is not a JSON map document: {error}.") from None


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # What Windows calls ANSI.
        return content.decode("cp1252", errors="replace")
