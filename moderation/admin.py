"""Where moderators work."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.admin import ReadOnly
from accounts.authentication import player
from accounts.models import is_moderator
from accounts.refusals import Refusal
from maps.models import Revision
from maps.views.pictures import analysed_picture, analysis_facts
from moderation.actions import review
from moderation.models import Decision, Submission


class ForModerators(ReadOnly):
    def has_module_permission(self, request: HttpRequest) -> bool:
        return is_moderator(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_moderator(request.user)


class ReviewForm(forms.Form):
    reason = forms.CharField(
        label="Reason, if you send it back",
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


@admin.register(Submission)
class SubmissionAdmin(ForModerators, admin.ModelAdmin[Submission]):
    list_display = ["title", "map__kind", "map__author", "number", "submitted_at"]
    search_fields = ["title", "map__author__username"]
    ordering = ["submitted_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        return super().get_queryset(request).filter(status=Revision.Status.PENDING)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (revision := self.get_object(request, object_id)):
            messages.warning(request, "That revision has been decided or withdrawn meanwhile.")
            return self._next(request)
        form = ReviewForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                publish = "publish" in request.POST
                review(
                    player(request), revision, publish=publish, reason=form.cleaned_data["reason"]
                )
                messages.success(
                    request, f"“{revision.title}” was {'published' if publish else 'sent back'}."
                )
                return self._next(request)
            except Refusal as refusal:
                form.add_error("reason", refusal.message)
        context = {
            **self.admin_site.each_context(request),
            "title": revision.title,
            "revision": revision,
            "picture": analysed_picture(revision, themed=False),
            "facts": analysis_facts(revision),
            "form": form,
        }
        return render(request, "moderation/review.html", context)

    def _next(self, request: HttpRequest) -> HttpResponse:
        if following := self.get_queryset(request).first():
            return redirect("admin:moderation_submission_change", following.pk)
        return redirect("admin:moderation_submission_changelist")


@admin.register(Decision)
class DecisionAdmin(ForModerators, admin.ModelAdmin[Decision]):
    list_display = ["created_at", "moderator", "what", "revision", "reason"]
    search_fields = ["moderator__username", "revision__title", "reason"]
