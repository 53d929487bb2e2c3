"""Fills in why each seat is out, and takes shared first places out of the wins."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count, F


def mark_seats(apps: Any, editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects
    playing = apps.get_model("games", "Game").objects.filter(status="playing")
    for game, state in playing.values_list("pk", "state").iterator():
        own = seats.filter(game=game)
        if "flags" in state:
            own.exclude(index__in=[flag["seat"] for flag in state["flags"]]).update(out="beaten")
        if home := [seat for seat, car in enumerate(state.get("cars", ())) if car.get("finished")]:
            own.filter(index__in=home).update(out="finished")
    retirements = apps.get_model("games", "Move").objects.exclude(retirement="")
    for game, seat, tied, why in retirements.values_list("game", "seat", "tied_with", "retirement"):
        seats.filter(game=game, index__in=[seat, *tied]).update(out=why)


def count_ties(apps: Any, editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects
    first = seats.filter(place=1, game__annulled=False)
    first = first.exclude(game__in=seats.filter(out="ended").values("game"))
    shared = first.order_by().values("game").annotate(count=Count("pk")).filter(count__gt=1)
    winners = defaultdict(set)
    tied_seats = first.filter(game__in=shared.values("game"))
    for game, kind, user in tied_seats.values_list("game", "game__kind", "user"):
        winners[game, kind].add(user)
    ties = Counter(
        (user, kind) for (_, kind), users in winners.items() if len(users) > 1 for user in users
    )
    for (user, kind), count in ties.items():
        rating = apps.get_model("games", "Rating").objects.filter(user=user, kind=kind)
        rating.filter(won__gte=count).update(won=F("won") - count, tied=count)


class Migration(migrations.Migration):
    dependencies = [("games", "0006_titles_links_and_notes")]

    operations = [migrations.RunPython(mark_seats), migrations.RunPython(count_ties)]
