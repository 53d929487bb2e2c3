"""Talk between a game's players."""

import unicodedata

from django.db import transaction

from accounts.models import User
from accounts.refusals import Forbidden, Refusal
from games import notices
from games.models import ChatMessage, Game
from notifications.live import push, user_group

MAX_LENGTH = 1000


def conversation(game: Game) -> list[ChatMessage]:
    return list(game.chat.select_related("author"))


def require_player(user: User, game: Game) -> None:
    if not game.seats_of(user):
        raise Forbidden("not_a_player", "Only this game's players can use its chat.")


@transaction.atomic
def say(user: User, game: Game, text: str) -> ChatMessage:
    require_player(user, game)
    if len(text) > MAX_LENGTH:
        raise Refusal("message_too_long", f"A message is at most {MAX_LENGTH:,} characters.")
    text = "".join(
        each for each in text if each in "\n\t" or unicodedata.category(each) != "Cc"
    ).strip()
    if not text:
        raise Refusal("empty_message", "Write something first.")
    message = game.chat.create(author=user, text=text)
    hint = {"type": "forward", "message": {"type": "chat", "game": game.id}}
    push({user_group(person): hint for person in game.people()})
    notices.after_chat(game, message)
    return message
