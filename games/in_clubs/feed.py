"""A public club's results, as an Atom feed."""

from datetime import datetime

from django.contrib.syndication.views import Feed
from django.http import Http404, HttpRequest
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from clubs.models import Club
from clubs.wall import visible_club
from games.finding import load_cards
from games.in_clubs.results import result_of
from games.models import Game
from phrases import phrase
from web.links import public_link


class ResultsFeed(Feed[Game, Club]):
    feed_type = Atom1Feed

    def get_object(self, request: HttpRequest, slug: str) -> Club:
        if (club := visible_club(request.user, slug)).private or club.closed:
            raise Http404
        return club

    def title(self, club: Club) -> str:
        return phrase("Results in {club}", club=club.name)

    def author_name(self, club: Club) -> str:
        return club.name

    def link(self, club: Club) -> str:
        return public_link(club.get_absolute_url())

    def items(self, club: Club) -> list[Game]:
        return load_cards(Game.objects.public().finished().filter(club=club, annulled=False)[:30])

    def item_title(self, item: Game) -> str:
        return result_of(item)

    def item_description(self, item: Game) -> str:
        return escape(result_of(item))

    def item_link(self, item: Game) -> str:
        return public_link(item.get_absolute_url())

    def item_updateddate(self, item: Game) -> datetime:
        return item.changed_at
