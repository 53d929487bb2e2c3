"""Says in plain words what is wrong with a broken JSON file, and where."""

from json import JSONDecodeError

from maps.importers.drawing import Unreadable
from phrases import phrase, sentences

_CUT_SHORT = phrase("The file stops before its last bracket. Save or download it again.")
_UNCLOSED = phrase("Some text has no closing quotation mark on its line. Add one.")
_QUOTES = phrase('Put names and text in straight double quotation marks, as in "title".')

_BY_COMPLAINT = {
    "Unterminated string": _UNCLOSED,
    "Invalid control": phrase("Text cannot hold a tab. Replace it with a space."),
    "Invalid \\": phrase("A backslash in text must be written twice."),
    "Extra data": phrase("Something follows the last bracket. Remove it."),
    "Expecting property name": _QUOTES,
    "Expecting ':'": phrase("A colon is missing after a name. Add one."),
    "Expecting ','": phrase("A comma or a closing bracket is missing before that place. Add it."),
}
"""By how the parser's own message begins."""


def not_json(fault: JSONDecodeError) -> Unreadable:
    at, advice = _slip(fault)
    place = phrase(
        "The JSON is broken at line {line}, column {column}.",
        line=fault.doc.count("\n", 0, at) + 1,
        column=at - fault.doc.rfind("\n", 0, at),
    )
    return Unreadable("not_json", sentences(place, advice))


def _slip(fault: JSONDecodeError) -> tuple[int, str]:
    """The slip's index in the text, and how to mend it."""
    before, rest = fault.doc[: fault.pos].rstrip(), fault.doc[fault.pos :]
    spare_comma = phrase("There is a comma with nothing after it. Remove it.")
    if not rest.strip():
        return len(before), _CUT_SHORT
    # From Python 3.13 the parser points at the comma, and before that at what follows it.
    if fault.msg.startswith("Illegal trailing comma"):
        return fault.pos, spare_comma
    if fault.msg.startswith("Expecting"):
        if before.endswith(",") and rest[0] in ",]}":
            return len(before) - 1, spare_comma
        if rest[0] in "/#":
            return fault.pos, phrase("JSON cannot hold comments. Remove this one.")
        if rest[0] in "'\u2018\u2019\u201c\u201d\u201e":
            return fault.pos, _QUOTES
    if rest[0] == "\n":
        return fault.pos, _UNCLOSED
    known = (advice for start, advice in _BY_COMPLAINT.items() if fault.msg.startswith(start))
    other = phrase("A value belongs there: a number, a list, or text in double quotation marks.")
    return fault.pos, next(known, other)
