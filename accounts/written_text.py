"""What a player writes for others to read: a chat message or a comment."""

import unicodedata

from accounts.names import INVISIBLE
from phrases import phrase
from web.refusals import Refusal

MAX_LENGTH = 1000


def tidied(text: str) -> str:
    """The text without control characters. Refuses one that is too long, or shows nothing."""
    if len(text) > MAX_LENGTH:
        raise Refusal(
            "message_too_long", phrase("A message is at most {most:,} characters.", most=MAX_LENGTH)
        )
    text = "".join(each for each in text if each in "\n\t" or unicodedata.category(each) != "Cc")
    showing = INVISIBLE.sub("", text)
    if all(each.isspace() or unicodedata.category(each) == "Cf" for each in showing):
        raise Refusal("empty_message", phrase("Write something first."))
    return text.strip()
