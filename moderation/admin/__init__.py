"""Where moderators work."""

from moderation.admin import cases, log, subjects, submissions

__all__ = ["cases", "log", "subjects", "submissions"]
