"""Competitions and daily challenges in the admin. Only their actions change them."""

from django.contrib import admin

from accounts.admin import ReadOnly
from competitions.models import Attempt, Competition, Daily, Entry, Match, Stage


@admin.register(Competition)
class CompetitionAdmin(ReadOnly, admin.ModelAdmin[Competition]):
    list_display = ["__str__", "format", "status", "club", "failures"]
    search_fields = ["name", "organiser__username"]
    readonly_fields = ["due_at", "failures", "last_error"]


@admin.register(Entry, Match, Stage)
class PartAdmin(ReadOnly, admin.ModelAdmin[Entry | Match | Stage]):
    list_display = ["__str__", "competition"]
    search_fields = ["competition__name"]


@admin.register(Daily)
class DailyAdmin(ReadOnly, admin.ModelAdmin[Daily]):
    list_display = ["__str__", "par", "failures"]
    search_fields = ["date", "kind"]
    readonly_fields = ["due_at", "failures", "last_error"]


@admin.register(Attempt)
class AttemptAdmin(ReadOnly, admin.ModelAdmin[Attempt]):
    list_display = ["user", "daily", "counts", "moves"]
    search_fields = ["user__username"]
