"""The players' pages for making a report, and for leaving."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.signing_in.authentication import player
from moderation import reports
from moderation.account_deletion import delete_account
from moderation.forms import DeletionForm, ReportForm
from phrases import phrase, sentences
from web.refusals import Forbidden, Refusal


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, about: str, key: str) -> HttpResponse:
    seen = reports.find_reportable(user := player(request), about, key)
    form, status = ReportForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            block = form.cleaned_data["block"]
            reports.report(user, seen, form.cleaned_data["reason"], block=block)
            thanks = phrase("Thank you. You will hear once a moderator has looked.")
            if block and seen.case.player:
                blocked = phrase("{name} is blocked.", name=seen.case.player.as_name)
                thanks = sentences(thanks, blocked)
            messages.success(request, thanks)
            return redirect(seen.url)
        except Refusal as refusal:
            form.add_error("reason", refusal.message)
            status = refusal.status
    return render(request, "moderation/report.html", {"seen": seen, "form": form}, status=status)


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def your_data(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if user.pupil and request.method == "POST":
        raise Forbidden("pupil", phrase("Only your teacher can delete your account."))
    form = DeletionForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        delete_account(user)
        auth.logout(request)
        messages.success(request, phrase("Your account is deleted. Thank you for the games."))
        return redirect("home")
    return render(request, "moderation/your_data.html", {"form": form})
