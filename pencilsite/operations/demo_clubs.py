"""A sample club, a class, and a competition of each format, for the demo's players."""

from accounts.models import User
from clubs import actions as clubs
from clubs.models import Club
from clubs.pupils import add_pupils
from competitions import actions, challenges, running, setting_up
from competitions.models import Competition
from competitions.orders import CompetitionOrder
from games.in_clubs.pairing import pair_class
from games.models import Game
from pencilsite.operations.demo import NAMES, play_on

PUPILS: list[str | None] = ["Chalk", "Sponge", "Stapler", "Paperclip"]


def fill() -> None:
    people = [User.objects.get(username=name) for name in NAMES]
    club = clubs.create_club(people[0], "The Pencil Case", private=False)
    for member in people[1:]:
        clubs.join(member, club.code)
    if drawn := people[0].maps.filter(published=None).first():
        clubs.share_map(people[0], club, drawn, True)
    _finish_games(_hold("Winter Cup", "knockout", people), rounds=3)
    _finish_games(_hold("Open Swiss", "swiss", people), rounds=1)
    _hold("Club League", "round_robin", people[:3], club, maps=["three-spots"])
    _hold(
        "Spring Grand Prix", "grand_prix", people[1:], maps=["first-lap", "boomerang"], start=False
    )
    challenges.challenge(people[2], _hold("The Ladder", "ladder", people[::-1]), people[4].username)
    _teach(people[0])


def _hold(
    name: str,
    format: str,
    players: list[User],
    club: Club | None = None,
    maps: list[str] | None = None,
    start: bool = True,
) -> Competition:
    organiser = User.objects.get(username=NAMES[0])
    order = {
        "name": name,
        "format": format,
        "maps": maps or ["first-lap"],
        "club": club and club.slug,
    }
    competition = setting_up.create(organiser, CompetitionOrder.model_validate(order))
    for player in players:
        actions.join(player, competition)
    if start:
        actions.start(organiser, competition)
    return competition


def _finish_games(competition: Competition, rounds: int) -> None:
    going = Game.objects.filter(match__competition=competition, status=Game.Status.PLAYING)
    while games := Game.load_many(going.filter(match__round__lte=rounds)):
        for game in games:
            play_on(game)
        running.advance_a_little(competition.pk)


def _teach(teacher: User) -> None:
    club = clubs.create_club(teacher, "Class 7b", private=True)
    add_pupils(teacher, club, PUPILS)
    pair_class(teacher, club, "first-lap", "none")
    for game in Game.load_many(Game.objects.filter(club=club)):
        play_on(game, 9)
