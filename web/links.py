"""Absolute URLs to hand to other people."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest


def site_link(request: HttpRequest, url: str) -> str:
    """The URL's path under SITE_URL, or without that setting, under the request's host."""
    path = urlsplit(url).path
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def public_link(path: str) -> str:
    """The absolute URL of a path, for code that has no request."""
    return f"{settings.SITE_URL or settings.LOCAL_URL}{path}"


def qr_code(link: str) -> str:
    """A data URL of an SVG. It is black on white in dark mode too, for any camera to read."""
    return segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
