from games.models import Game
from tests.working import work


def test_a_bot_answers_a_move_and_then_waits(ann):
    game = ann.create(ann, "easy", "medium")
    assert Game.objects.get().due_at is None
    ann.drive(game)
    work("bots")
    assert (ann.game(game)["ply"], ann.game(game)["to_move"]) == (3, [0])
    assert Game.objects.get().due_at is None


def test_a_hard_bot_alone_drives_par(ann):
    game = ann.create("hard")
    work("analysis", "bots")
    par = ann.get("/maps/drag").body["analysis"]["par"][0]
    assert (ann.game(game)["status"], ann.game(game)["ply"], par) == ("finished", 4, 4)


def test_bots_do_not_wait_for_people_in_a_round(ann):
    game = ann.create(ann, "easy", "hard", options={"order": "rounds"})
    work("bots")
    assert (ann.game(game)["ply"], ann.game(game)["to_move"]) == (2, [0])
