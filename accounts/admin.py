"""Players and tokens in the admin, and the base for tables that only actions may write."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.actions import reset_path
from accounts.links import site_link
from accounts.models import Token, User


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class UserAdmin(auth.UserAdmin[User]):
    list_display = ["username", "email", "date_joined", "is_active", "is_staff"]
    search_fields = ["username", "name_key", "email"]
    readonly_fields = ["date_joined", "last_login"]
    actions = ["make_reset_links"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "date_joined", "last_login"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    def has_reset_permission(self, request: HttpRequest) -> bool:
        """A link is as good as the password."""
        return request.user.is_superuser

    @admin.action(description="Make a link to reset the password", permissions=["reset"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            self.log_change(request, user, "Made a link to reset the password.")
            self.message_user(
                request, f"Give this to {user}: {site_link(request, reset_path(user))}"
            )


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    list_display = ["label", "user", "created_at"]
    search_fields = ["label", "user__username"]
    readonly_fields = ["user", "created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
