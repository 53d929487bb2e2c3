"""The baseline: what `startproject` makes, with debug off and one empty view."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from socket import socket

from tests.running import eventually
from tests.services import free_port

VIEW = """
from django.http import HttpResponse
urlpatterns.append(path("", lambda request: HttpResponse()))
"""


@contextmanager
def stock_site(folder: Path) -> Iterator[int]:
    """Yields its port."""
    subprocess.run([sys.executable, "-m", "django", "startproject", "stock", folder], check=True)
    with (folder / "stock/urls.py").open("a") as urls:
        urls.write(VIEW)
    with (folder / "stock/settings.py").open("a") as settings:
        settings.write('DEBUG, ALLOWED_HOSTS = False, ["127.0.0.1"]\n')
    port: int = free_port()
    daphne = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(port), "stock.asgi:application"]
    with subprocess.Popen(daphne, cwd=folder) as process:
        try:
            eventually(lambda: _listening(port))
            yield port
        finally:
            process.kill()


def _listening(port: int) -> bool:
    with socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
