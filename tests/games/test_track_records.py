from games.models import Game
from maps.actions import publish_starter
from tests.documents import DRAG, SKIRMISH
from tests.players import Pupil
from tests.working import work


def trial(player, waits, **order):
    game = player.create(player, **order)
    for _ in range(waits):
        game = player.move(game, {"to": [2, 3]}).body["game"]
    for _ in range(4):
        player.drive(game)
    return game


def records(reader, steering=8):
    work("analysis")
    body = reader.get("/maps/drag/records").body
    [category] = [each for each in body["categories"] if each["options"] == {"steering": steering}]
    feats = (category[name] for name in ("alone", "in_a_race"))
    return [[(feat["name"], feat["moves"]) for feat in each] for each in feats]


def test_a_record_stands_until_it_is_beaten_and_each_steering_has_its_own(ann, bob, cat):
    trial(bob, 2), trial(ann, 1), trial(cat, 1), trial(cat, 0, visibility="unlisted")
    trial(cat, 3, options={"steering": 4})
    assert records(ann) == [[("ann", 5), ("bob", 6)], []]
    assert records(ann, steering=4) == [[("cat", 7)], []]
    page = ann.page("/maps/drag/records/")
    assert page.index("5 moves") < page.index("6 moves") < page.index("7 moves")


def test_a_races_record_is_for_a_winner_who_reached_the_finish(ann, bob, race):
    bob.act(given_up := ann.create(ann, bob), "join")
    ann.drive(given_up), bob.drive(given_up), ann.act(given_up, "resign")
    bob.move(ann.drive(race), {"to": [2, 5]})
    for _ in range(2):
        ann.drive(race), bob.drive(race)
    assert ann.drive(race)["status"] == "finished"
    assert records(bob) == [[], [("ann", 4)]]
    assert bob.get("/maps/drag/records").body["most_wins"] == [
        {"name": "ann", "wins": 1},
        {"name": "bob", "wins": 1},
    ]


def test_an_annulment_or_a_new_layout_ends_a_record_and_a_new_title_does_not(ann, bob):
    trial(bob, 1)
    Game.objects.filter(pk=trial(ann, 0)["id"]).update(annulled=True)
    publish_starter("drag", 1, DRAG | {"title": "Renamed"})
    assert records(ann) == [[("bob", 5)], []]
    publish_starter("drag", 1, DRAG | {"starts": [[3, 3]]})
    assert records(ann) == [[], []]


def test_no_record_crosses_the_wall_round_a_class(ann, bob):
    pip = Pupil(ann, ann.post("/clubs", {"name": "5B", "private": True}).body, "pip")
    trial(bob, 1), trial(pip, 0)
    assert (records(bob), records(pip)) == ([[("bob", 5)], []], [[], []])
    assert "bob" not in pip.page("/maps/drag/records/")


def test_a_game_without_a_par_has_no_records(ann):
    publish_starter("skirmish", 2, SKIRMISH)
    assert ann.get("/maps/skirmish/records").refusal == (404, "no_records")
