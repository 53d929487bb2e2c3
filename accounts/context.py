"""What every page knows of the site and of its reader."""

from functools import partial

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import is_moderator
from accounts.requirements import must_confirm_email


def site_and_reader(request: HttpRequest) -> dict[str, object]:
    """The context of every template. Facts about the reader are callables, to save queries."""
    return {
        "mail_is_off": not settings.EMAIL_URL,
        "mail_failed": partial(_mail_failed, request),
        "signups_are_open": settings.SIGNUPS,
        "guests_are_welcome": settings.GUESTS,
        "has_daily": settings.DAILY,
        "sign_in_url": partial(_entrance, request, "account_login"),
        "sign_up_url": partial(_entrance, request, "account_signup"),
        "moderating": partial(_moderating, request),
        "must_confirm_email": partial(_must_confirm_email, request),
    }


def _entrance(request: HttpRequest, name: str) -> str:
    """The address of signing in or up, which leads back to this page or on to where it leads."""
    back = request.get_full_path() if request.method == "GET" and request.path != "/" else None
    if request.path.startswith("/accounts/"):
        back = request.GET.get("next")
    return reverse(name, query={"next": back} if back else None)


def _mail_failed(request: HttpRequest) -> bool:
    return any(each.extra_tags == "unsent" for each in get_messages(request))


def _moderating(request: HttpRequest) -> bool:
    return is_moderator(request.user)


def _must_confirm_email(request: HttpRequest) -> bool:
    return request.user.is_authenticated and must_confirm_email(request.user)
