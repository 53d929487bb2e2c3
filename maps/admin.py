"""Maps in the admin. Games point at revisions, so nothing here can be edited."""

from django.contrib import admin

from accounts.admin import ReadOnly
from maps.models import Comment, Like, Map, Revision, SearchKey


@admin.register(Map)
class MapAdmin(ReadOnly, admin.ModelAdmin[Map]):
    list_display = ["slug", "kind", "author", "published", "created_at"]
    list_filter = ["kind"]
    list_select_related = ["author", "published"]
    search_fields = ["slug", "latest__title", "author__username"]


@admin.register(Revision)
class RevisionAdmin(ReadOnly, admin.ModelAdmin[Revision]):
    list_display = ["title", "map", "number", "status", "created_at", "failures"]
    list_filter = ["status", "map__kind", ("last_error", admin.EmptyFieldListFilter)]
    search_fields = ["title", "map__slug", "map__author__username"]
    readonly_fields = ["due_at", "failures", "last_error"]


@admin.register(Like)
class LikeAdmin(ReadOnly, admin.ModelAdmin[Like]):
    list_display = ["map", "user"]
    search_fields = ["map__slug", "user__username"]


@admin.register(Comment)
class CommentAdmin(ReadOnly, admin.ModelAdmin[Comment]):
    list_display = ["__str__", "map", "author", "hidden", "created_at"]
    search_fields = ["text", "map__slug", "author__username"]


@admin.register(SearchKey)
class SearchKeyAdmin(ReadOnly, admin.ModelAdmin[SearchKey]):
    list_display = ["__str__", "revision"]
    search_fields = ["revision__title"]
