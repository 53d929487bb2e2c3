"""Runs the worker alone."""

import signal
from threading import Event
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from background.worker import Worker
from pencilsite.jobs import JOBS


class Command(BaseCommand):
    help = "Moves the bots and analyses the maps, beside `serve --no-worker`."

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A separate worker reaches players' pages through Redis. "
                "Set REDIS_URL, or let `serve` run the worker."
            )
        stopping = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        worker = Worker(JOBS)
        worker.start()
        self.stdout.write("The worker is running.")
        self.stdout.flush()
        stopping.wait()
        worker.stop()
