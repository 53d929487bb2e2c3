"""Times, as a player reads them."""

from datetime import UTC, datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.dateformat import format

from accounts.models import Visitor

register = template.Library()

UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


@register.filter
def when(moment: datetime | None, reader: Visitor) -> str:
    """In the reader's own zone."""
    if not moment:
        return ""
    if not reader.is_authenticated:
        return format(moment.astimezone(UTC), "D j M, H:i") + " UTC"
    return format(moment.astimezone(reader.zone), "D j M, H:i")


@register.filter
def span(length: timedelta, parts: int = 2) -> str:
    """Such as "4 days 6 hours". It rounds down, but for the moment that a page takes to load."""
    seconds = max(0, round(length.total_seconds()))
    if seconds > 3_600 and parts <= 2:
        seconds += 59
    first = next((index for index, (_, size) in enumerate(UNITS) if seconds >= size), 3)
    words: list[str] = []
    for name, size in UNITS[first : first + parts]:
        count, seconds = divmod(seconds, size)
        if count or not words:
            words.append(f"{count} {name}{'' if count == 1 else 's'}")
    return " ".join(words)


@register.filter
def ago(moment: datetime) -> str:
    gone = timezone.now() - moment
    return "just now" if gone < timedelta(minutes=1) else f"{span(gone, 1)} ago"
