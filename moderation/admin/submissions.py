"""The queue of maps."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.authentication import player
from accounts.refusals import Refusal
from accounts.templatetags.times import ago
from maps.actions import SUBMITTED
from maps.models import Revision
from maps.views.pictures import analysed_picture, analysis_facts
from moderation.actions import review
from moderation.admin.desk import Desk, record
from moderation.forms import ReasonForm
from moderation.models import Submission
from moderation.reports import MAX_REASON


class BulkForm(ActionForm):
    reason = forms.CharField(label="Reason", max_length=MAX_REASON, required=False)


@admin.register(Submission)
class SubmissionAdmin(Desk[Submission]):
    page = "moderation/submission.html"
    call = SUBMITTED
    gone = "That revision has been decided or withdrawn meanwhile."
    list_display = ["picture", "title", "blurb", "map__kind", "map__author", "findings", "waited"]
    list_display_links = ["picture", "title"]
    search_fields = ["title", "map__author__username"]
    ordering = ["submitted_at"]
    actions = ["publish", "send_back"]
    action_form = BulkForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        return super().get_queryset(request).filter(status=Revision.Status.PENDING)

    def waiting(self, request: HttpRequest) -> QuerySet[Submission]:
        return self.get_queryset(request)

    def form_for(self, request: HttpRequest, row: Submission, data: Any) -> ReasonForm:
        return ReasonForm(data, label_suffix="")

    def act(self, request: HttpRequest, row: Submission, form: ReasonForm) -> str:
        publish = "publish" in request.POST
        review(player(request), row, publish=publish, reason=form.cleaned_data["reason"])
        return f"“{row.title}” was {'published' if publish else 'sent back'}."

    def facts(self, request: HttpRequest, row: Submission) -> dict[str, object]:
        earlier = row.map.revisions.filter(number__lt=row.number).exclude(submitted_at=None)
        return {
            "revision": row,
            "picture": analysed_picture(row, themed=False),
            "facts": analysis_facts(row),
            "previous": row.map.approved() or earlier.order_by("number").last(),
            "twins": row.twins()[:5],
            **record(row.map.author),
        }

    @admin.display(description="Picture")
    def picture(self, row: Submission) -> str:
        return format_html('<img src="{}" alt="{}" width="150">', row.picture_url, row.title)

    @admin.display(description="Credit and description")
    def blurb(self, row: Submission) -> str:
        return format_html("<b>{}</b><br>{}", row.credit, row.description)

    @admin.display(description="Findings")
    def findings(self, row: Submission) -> str:
        found = [(row.analysis or {}).get("summary", "")]
        found += [f"Warnings: {len(row.problems)}"] if row.problems else []
        found += ["Same geometry as another map"] if row.twins().exists() else []
        return ". ".join(found)

    @admin.display(description="Submitted", ordering="submitted_at")
    def waited(self, row: Submission) -> str:
        return ago(row.submitted_at or row.created_at)

    @admin.action(description="Publish", permissions=["view"])
    def publish(self, request: HttpRequest, rows: QuerySet[Submission]) -> None:
        self._review_all(request, rows, publish=True)

    @admin.action(description="Send back, with the reason", permissions=["view"])
    def send_back(self, request: HttpRequest, rows: QuerySet[Submission]) -> None:
        self._review_all(request, rows, publish=False)

    def _review_all(self, request: HttpRequest, rows: QuerySet[Submission], publish: bool) -> None:
        """Only those that were ticked: "select all" would take in what arrived meanwhile."""
        ticked, reason = request.POST.getlist("_selected_action"), request.POST.get("reason", "")
        done = 0
        for row in rows.filter(pk__in=ticked):
            try:
                review(player(request), row, publish=publish, reason=reason.strip())
                done += 1
            except Refusal as refusal:
                if refusal.code == "no_reason":
                    return messages.error(request, refusal.message)
        messages.success(request, f"{'Published' if publish else 'Sent back'}: {done}.")
        if missed := len(ticked) - done:
            messages.warning(request, f"Decided or withdrawn meanwhile: {missed}.")
        return None
