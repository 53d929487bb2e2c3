from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.actions import make_moderator
from clubs.wall import class_of
from games.actions.create import build_game
from games.models import Game
from games.orders import GameOrder
from maps.models import Map, Revision
from tests.documents import DRAG
from tests.players import Player, Pupil


def test_the_rule_and_its_query_agree(ann, bob, cat):
    make_moderator((mod := Player("mod")).user)
    for slug in ("drag", ann.post("/maps", DRAG).body["slug"]):
        for seats in ([ann], ["easy"], [ann, bob], [cat, None]):
            ann.create(*seats, map=slug, visibility="unlisted")
        bob.act(ann.create(ann, bob, map=slug), "leave")
        build_game(Map.objects.get(slug=slug).shown, GameOrder(map=slug, seats=[{"user": "bob"}]))
    counts = set()
    for status in Revision.Status.values:
        Revision.objects.filter(map__slug="drag").update(status=status)
        games = Game.load_many(Game.objects.all())
        for visitor in (AnonymousUser(), ann.user, bob.user, cat.user, mod.user):
            by_rule = [game for game in games if game.is_visible_to(visitor)]
            assert list(Game.objects.visible_to(visitor)) == by_rule
            counts.add(len(by_rule))
    assert counts == {0, 2, 6, 7, 9, 10, 11, 12}


def test_they_agree_in_clubs_classes_and_challenges_too(ann, bob, cat, later):
    clubs = [ann.post("/clubs", {"name": "Club", "private": each}).body for each in (False, True)]
    slug = ann.post("/maps", DRAG).body["slug"]
    for club in clubs:
        bob.post("/clubs/join", {"code": club["code"]})
        for map in ("drag", slug):
            ann.create(ann, map=map, club=club["slug"])
    pip, pam = (Pupil(ann, clubs[1], name) for name in ("Pip", "Pam"))
    pip.create(pip), cat.create(cat)
    for player in (ann, cat, pip, pam):
        order = GameOrder(map="drag", seats=[{"user": player.name}])
        ends, club = timezone.now() + timedelta(hours=1), class_of(player.user)
        game = build_game(Map.objects.get(slug="drag").shown, order, club=club, withheld_until=ends)
        if player in (cat, pam):
            player.act({"id": game.id}, "resign")
    counts = []
    for hours in (0, 2):
        later(hours=hours)
        games = Game.load_many(Game.objects.all())
        for visitor in (AnonymousUser(), ann.user, bob.user, cat.user, pip.user, pam.user):
            by_rule = [game for game in games if game.is_visible_to(visitor)]
            assert list(Game.objects.visible_to(visitor)) == by_rule
            counts.append(len(by_rule))
    assert counts == [2, 7, 6, 4, 4, 5, 4, 10, 10, 4, 5, 5]


def test_a_game_from_any_queryset_agrees_with_its_seats(ann, race):
    game = Game.objects.get()
    assert game.position.ply == 0
    ann.drive(race)
    assert (game.to_move(), game.ply, game.position.ply) == ([1], 1, 1)
