"""The settings page for webhooks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.requirements import require_signed_up
from accounts.signing_in.authentication import player
from accounts.signing_in.buttons import button_on
from notifications.forms import WebhookForm
from notifications.models import Webhook
from notifications.webhooks import actions
from notifications.webhooks.listing import webhooks_of
from phrases import phrase
from web.idempotency import holding_a_secret
from web.refusals import Forbidden, NotFound, Refusal


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def webhooks_page(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form, secret = WebhookForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            webhook, secret = actions.add_webhook(user, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("url", refusal.message)
        else:
            messages.success(request, phrase("The webhook is added. Send a test to check it."))
            if webhook.format != Webhook.Format.STANDARD:
                return redirect("webhooks")
            form = WebhookForm()
    context = {
        "webhooks": webhooks_of(user),
        "form": form,
        "secret": secret,
        "obstacle": _reason_not_to_add(user),
    }
    page = render(request, "notifications/webhooks.html", context)
    return holding_a_secret(page) if secret else page


@button_on("webhooks")
def send_test(request: HttpRequest, webhook_id: int) -> HttpResponse:
    try:
        actions.send_test(player(request), webhook_id)
    except NotFound:
        messages.error(request, phrase("That webhook has been removed, so no test was sent."))
    return redirect("webhooks")


@button_on("webhooks")
def remove(request: HttpRequest, webhook_id: int) -> HttpResponse:
    try:
        actions.remove_webhook(player(request), webhook_id)
    except NotFound:
        messages.info(request, phrase("That webhook has been removed already."))
    else:
        messages.success(request, phrase("The webhook is removed."))
    return redirect("webhooks")


def _reason_not_to_add(user: User) -> str | None:
    try:
        require_signed_up(user)
    except Forbidden as refusal:
        return refusal.message
    return None
