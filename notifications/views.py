"""The inbox, the settings for notices, and unsubscribing."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.actions import set_time_zone
from accounts.models import User
from accounts.signing_in.authentication import player
from notifications import actions
from notifications.delivery.mail import confirmed_address, reason_not_to_mail, unsubscribe_signer
from notifications.delivery.push import public_key
from notifications.forms import NoticeSettingsForm
from notifications.models import Mailbox, Notice
from phrases import phrase
from web.paging import page_of


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    mailbox = actions.mailbox_of(user := player(request))
    context = {
        "page": page_of(user.notices.all(), request, 30, Notice.with_texts),
        "mailbox": mailbox,
        "obstacle": reason_not_to_mail(mailbox, confirmed_address(user)),
    }
    return render(request, "notifications/inbox.html", context)


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def notice_settings(request: HttpRequest) -> HttpResponse:
    mailbox = actions.mailbox_of(user := player(request))
    form = NoticeSettingsForm(
        request.POST if request.method == "POST" else None,
        initial={**vars(mailbox), "time_zone": str(user.zone)},
    )
    if form.is_valid():
        set_time_zone(user, form.cleaned_data["time_zone"])
        actions.choose_mail(user, form.cleaned_data["frequency"], form.cleaned_data["digest_hour"])
        messages.success(request, phrase("Saved."))
        return redirect("notice-settings")
    context = {
        "form": form,
        "verified": bool(confirmed_address(user)),
        "push": {"key": public_key(), "endpoints": [each.endpoint for each in user.devices.all()]},
    }
    return render(request, "notifications/settings.html", context)


@csrf_exempt  # The mail program posts here by itself (RFC 8058), and the token is the proof.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stops a player's mail on a POST. A GET only asks, because mail scanners follow links."""
    try:
        user = get_object_or_404(User, pk=unsubscribe_signer.unsign(token))
    except BadSignature:
        raise Http404 from None
    if done := request.method == "POST":
        actions.choose_mail(user, Mailbox.Frequency.NEVER)
    return render(request, "notifications/unsubscribe.html", {"done": done, "reader": user})
