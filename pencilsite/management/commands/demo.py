"""Fills an empty site, so that every page has something to show."""

from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils.crypto import get_random_string

from accounts.models import User
from games.models import Game
from pencilsite.operations import demo, demo_clubs
from pencilsite.operations.start_up import prepare


class Command(BaseCommand):
    help = "Fills an empty site with sample players, games, maps, clubs, competitions and reports."

    def handle(self, **options: Any) -> None:
        prepare()
        if Game.objects.exists() or User.objects.filter(is_superuser=False).exists():
            raise CommandError("This site is in use. Set PENCILSITE_DATA_DIR to a new folder.")
        password = get_random_string(12)
        with transaction.atomic():
            demo.fill(password)
            demo_clubs.fill()
        first, *others = demo.NAMES
        self.stdout.write(
            f"Sign in as {first}, who is a moderator, with the password {password}\n"
            f"It is also the password of {', '.join(others)}."
        )
