"""Two transactions that meet at the worst moment both get through, on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from accounts.models import User
from games.models import Game
from moderation.account_deletion import delete_account
from moderation.actions import Verdict, decide
from moderation.models import Case
from moderation.subjects import Subject
from notifications.models import Notice
from tests.documents import DRAG, flat_out
from tests.moderation.conftest import Moderator
from tests.players import Player
from tests.running import eventually

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time"),
]

NEW_NOTICE = "INSERT INTO notifications_notice"
SEEING = "UPDATE notifications_notice"
FINDING_BY_NAME = '"accounts_user"."name_key" = '


@pytest.fixture(autouse=True)
def _mail_on(settings, caplog):
    settings.EMAIL_URL = "smtp://127.0.0.1"  # No worker runs, so nothing is sent.
    yield
    assert not [each for each in caplog.get_records("call") if "deadlock" in each.getMessage()]


def meet(first, statement, second, *, only_in_a_transaction=False):
    """Stops `first` after a statement, until `second` is done or waits. Returns both results."""
    started = []

    def apart():
        try:
            return second()
        finally:
            connection.close()

    def pause(execute, sql, *more):
        result = execute(sql, *more)
        if (
            statement in sql
            and not started
            and (connection.in_atomic_block or not only_in_a_transaction)
        ):
            started.append(thread.submit(apart))
            eventually(lambda: started[0].done() or somebody_waits())
        return result

    with ThreadPoolExecutor(1) as thread, connection.execute_wrapper(pause):
        return first(), started[0].result()


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


def form(player, path, **fields):
    return lambda: player.browser.post(path, {**fields, "idempotency_key": "key"}).status_code


def deletion(player):
    return partial(delete_account, player.user)


def test_a_move_that_notifies_a_player_meets_their_deletion(ann, bob, race):
    moved, _ = meet(lambda: ann.move(race, flat_out(race, 0)), NEW_NOTICE, deletion(bob))
    assert (moved.status, ann.game(race)["status"]) == (201, "finished")


def test_a_move_that_waited_for_a_deletion_leaves_the_account_empty(ann, bob, race):
    meet(deletion(bob), 'UPDATE "accounts_user"', lambda: ann.move(race, flat_out(race, 0)))
    assert ann.game(race)["status"] == "finished"
    assert not bob.user.notices.exists()


def test_a_message_that_waited_for_its_authors_deletion_is_not_kept(ann, bob, race):
    say = partial(bob.act, race, "chat", {"text": "I live at Bob Hall"})
    _, said = meet(deletion(bob), 'UPDATE "accounts_user"', say)
    assert said.status == 403
    assert "Bob Hall" not in str(ann.notices("text"))


def test_a_move_meets_a_rename_that_takes_its_notices(ann, bob, mod, race):
    rename = partial(decide, mod.user, Subject(bob.user), Verdict(["rename"], "Rude", name="rob"))
    moved, _ = meet(lambda: ann.move(race, flat_out(race, 0)), NEW_NOTICE, rename)
    assert moved.status == 201


def test_two_deletions_meet(ann, bob, race):
    bob.post("/maps/drag/like", {"liked": True}), ann.post("/maps/drag/like", {"liked": True})
    ann.act(bob.create(bob, ann), "join")
    meet(deletion(ann), 'DELETE FROM "notifications_notice"', deletion(bob))
    assert User.objects.filter(closed=True).count() == 2


def test_a_game_that_starts_at_once_meets_one_that_is_joined(ann, bob):
    game = ann.create(ann, bob)
    joined, _ = meet(lambda: bob.act(game, "join"), 'UPDATE "maps_map"', lambda: ann.create(ann))
    assert joined.status == 200


def test_a_block_that_declines_two_games_meets_a_change_of_seats(ann, bob):
    games = [ann.create(ann, bob, None) for _ in range(2)]

    def reseat():
        return [ann.act(game, "seats/2", {"bot": "easy"}).status for game in games]

    blocked, reseated = meet(lambda: bob.post("/players/ann/block"), NEW_NOTICE, reseat)
    assert (blocked.status, reseated) == (200, [200, 200])


def test_a_report_with_a_block_meets_a_cancellation(ann, bob, mod):
    game = ann.create(ann, bob, mod)
    report = form(bob, "/report/player/ann/", reason="Rude", block="on")
    reported, cancelled = meet(report, NEW_NOTICE, lambda: ann.act(game, "cancel"))
    assert (reported, cancelled.status) == (302, 200)


def test_saving_preferences_meets_a_deletion(ann):
    save = partial(ann.post, "/preferences", {"time_zone": "Europe/Paris"}, key="key")
    assert meet(save, 'UPDATE "accounts_user"', deletion(ann))[0].status == 200


def test_two_moderators_close_reports_at_once(ann, bob, mod):
    other = Moderator("other")
    ann.post("/reports", {"player": "bob", "reason": "Rude"})
    mod.post("/reports", {"player": "ann", "reason": "Rude"})
    other.post("/reports", {"player": "bob", "reason": "Rude"})
    first, second = (
        form(each, f"/admin/moderation/case/{case.pk}/change/", measures="warn", reason="Rude")
        for each, case in zip((mod, other), Case.objects.all(), strict=True)
    )
    assert meet(first, SEEING, second) == (302, 302)


def test_two_moves_each_see_their_own_notices_and_replace_the_others(ann, bob, race):
    bob.act(other := ann.create(bob, ann), "join")
    first, second = partial(ann.drive, race), partial(bob.drive, other)
    assert [game["ply"] for game in meet(first, SEEING, second)] == [1, 1]
    assert Notice.objects.filter(kind="turn", seen_at=None).count() == 2


@pytest.mark.parametrize("way", ["create", "reseat", "rematch"])
def test_a_ban_sees_a_seat_that_is_being_offered(ann, mod, way):
    guest = Player("guest")
    guest.act(game := ann.create(ann, None, *[None] * (way == "reseat")), "join")
    if way == "rematch":
        guest.act(game, "resign")
    invite = {
        "create": lambda: ann.create(ann, guest),
        "reseat": lambda: ann.act(game, "seats/2", {"user": "guest"}),
        "rematch": lambda: ann.act(game, "rematch"),
    }[way]
    ban = partial(decide, mod.user, Subject(guest.user), Verdict(["ban"], "Rude"))
    meet(invite, FINDING_BY_NAME, ban, only_in_a_transaction=True)
    assert Game.objects.filter(status="waiting").exists()
    assert not guest.user.seats.filter(game__status="waiting")


def test_a_ban_just_before_a_games_transaction_prevents_the_invitation(ann, bob, mod):
    order = {"map": "drag", "seats": [{"user": "ann"}, {"user": "bob"}]}
    ban = partial(decide, mod.user, Subject(bob.user), Verdict(["ban"], "Rude"))
    invited, _ = meet(lambda: ann.post("/games", order), FINDING_BY_NAME, ban)
    assert invited.body["code"] == "unknown_user"
    assert not bob.user.seats.exists()


def test_a_review_that_waited_for_the_authors_deletion_says_that_the_map_is_gone(ann, mod, submit):
    publish = form(mod, f"/admin/moderation/submission/{submit().pk}/change/", publish="")
    assert meet(deletion(ann), 'UPDATE "accounts_user"', publish)[1] == 302
    assert "decided or withdrawn meanwhile" in mod.page("/admin/")


def test_a_comment_that_waited_for_its_writers_deletion_is_not_kept(ann, bob, published):
    say = partial(bob.post, f"/maps/{published.slug}/comments", {"text": "I live at Bob Hall"})
    _, said = meet(deletion(bob), 'UPDATE "accounts_user"', say)
    assert said.status == 403
    assert "Bob Hall" not in str(ann.notices("text"))


def test_a_game_that_waited_for_its_maps_deletion_is_refused(ann):
    slug = ann.post("/maps", DRAG).body["slug"]
    play = partial(ann.post, "/games", {"map": slug, "seats": [{"user": "ann"}]})
    deleted, played = meet(partial(ann.post, f"/maps/{slug}/delete"), 'UPDATE "maps_map"', play)
    assert (deleted.status, played.status) == (200, 404)
