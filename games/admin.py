"""Games in the admin. Their history is read-only."""

from django.contrib import admin

from accounts.admin import ReadOnly
from games.models import ChatMessage, Event, Game, Holiday, Move, Note, Rating, RatingChange, Seat


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat


class MoveInline(ReadOnly, admin.TabularInline[Move, Game]):
    model = Move
    classes = ["collapse"]


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ["id", "kind", "revision", "creator", "status", "ply", "changed_at", "failures"]
    list_filter = ["status", "kind", ("last_error", admin.EmptyFieldListFilter)]
    search_fields = ["id", "revision__title", "creator__username", "seats__user__username"]
    readonly_fields = ["due_at", "failures", "last_error"]
    inlines = [SeatInline, MoveInline]


@admin.register(Seat)
class SeatAdmin(ReadOnly, admin.ModelAdmin[Seat]):
    list_display = ["__str__", "game", "index", "status", "to_move", "place"]
    list_filter = ["status", "bot", ("last_error", admin.EmptyFieldListFilter)]
    readonly_fields = ["due_at", "failures", "last_error"]
    list_select_related = ["game", "user"]
    search_fields = ["game__id", "user__username"]
    ordering = ["-id"]


@admin.register(Move)
class MoveAdmin(ReadOnly, admin.ModelAdmin[Move]):
    list_display = ["__str__", "game", "seat", "retirement", "created_at"]
    search_fields = ["game__id"]
    ordering = ["-id"]


@admin.register(Event)
class EventAdmin(ReadOnly, admin.ModelAdmin[Event]):
    list_display = ["__str__", "seat", "created_at", "failures"]
    list_filter = ["kind", ("last_error", admin.EmptyFieldListFilter)]
    readonly_fields = ["due_at", "failures", "last_error"]
    search_fields = ["game__id"]
    ordering = ["-id"]


@admin.register(ChatMessage)
class ChatMessageAdmin(ReadOnly, admin.ModelAdmin[ChatMessage]):
    list_display = ["text", "author", "game", "created_at"]
    search_fields = ["text", "author__username", "game__id"]


@admin.register(Note)
class NoteAdmin(ReadOnly, admin.ModelAdmin[Note]):
    """A note's text is not shown, even here."""

    list_display = ["user", "game"]
    search_fields = ["user__username", "game__id"]


@admin.register(Holiday)
class HolidayAdmin(ReadOnly, admin.ModelAdmin[Holiday]):
    list_display = ["user", "start", "end"]
    search_fields = ["user__username"]


@admin.register(Rating)
class RatingAdmin(ReadOnly, admin.ModelAdmin[Rating]):
    list_display = ["user", "kind", "points", "games"]
    search_fields = ["user__username"]


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnly, admin.ModelAdmin[RatingChange]):
    list_display = ["user", "game", "before", "after"]
    search_fields = ["user__username", "game__id"]
