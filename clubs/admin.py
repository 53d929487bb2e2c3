"""Clubs and memberships in the admin."""

from django.contrib import admin

from accounts.admin import ReadOnly
from clubs.models import Club, Membership


@admin.register(Club)
class ClubAdmin(ReadOnly, admin.ModelAdmin[Club]):
    list_display = ["__str__", "private", "class_since", "archived", "closed"]
    search_fields = ["name", "slug"]


@admin.register(Membership)
class MembershipAdmin(ReadOnly, admin.ModelAdmin[Membership]):
    list_display = ["user", "club", "role"]
    search_fields = ["user__username", "club__name"]
