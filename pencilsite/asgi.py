"""The ASGI application: pages, the API, static files and sockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from pencilsite.assets import with_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pencilsite.settings")

application = ProtocolTypeRouter(
    {
        "http": with_static_files(get_asgi_application()),
        # By name, because it needs the models, which the line above loads.
        "websocket": import_string("games.socket.application"),
    }
)
