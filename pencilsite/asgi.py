"""The ASGI application: pages, the API, static files and sockets."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import JsonResponse
from django.utils.module_loading import import_string

from pencilsite.assets import with_static_files
from pencilsite.errors import UNREADABLE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pencilsite.settings")
django.setup(set_prefix=False)


class Handler(ASGIHandler):
    def create_request(self, scope: Any, body_file: Any) -> Any:
        if settings.SITE_URL.startswith("https:"):
            # Unless the proxy says otherwise. Sending everyone on to https would never end.
            scope["scheme"] = "https"
        try:
            return super().create_request(scope, body_file)
        except (LookupError, ValueError):  # A Content-Type with a made-up encoding.
            return None, JsonResponse(UNREADABLE.to_json(), status=400)


application = ProtocolTypeRouter(
    {
        "http": with_static_files(Handler()),
        # By name, because it needs the models, which are loaded only by now.
        "websocket": import_string("games.socket.application"),
    }
)
