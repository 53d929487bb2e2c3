"""Someone who uses the API, through Django's test client or over a real connection."""

import json
from dataclasses import dataclass
from typing import Any

from allauth.account.models import EmailAddress
from django.test import Client

from accounts import actions
from tests.documents import flat_out


@dataclass
class Answer:
    status: int
    body: Any

    @property
    def refusal(self):
        assert self.body["message"]
        return self.status, self.body["code"]


class Caller:
    name: str

    def send(self, method, path, content) -> Answer:
        raise NotImplementedError

    def get(self, path):
        return self.send("GET", f"/api/v1{path}", b"")

    def post(self, path, body=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self.send("POST", f"/api/v1{path}", b"" if body is None else content)

    def create(self, *seats, map="drag", **more):
        """A seat is a player, a bot's level, None for an open one, or the API's own form."""
        answer = self.post("/games", {"map": map, "seats": [_seat(seat) for seat in seats], **more})
        assert answer.status == 201, answer.body
        return answer.body

    def game(self, game):
        return self.get(f"/games/{game['id']}").body

    def act(self, game, action, body=None):
        return self.post(f"/games/{game['id']}/{action}", body)

    def move(self, game, move, **more):
        return self.act(game, "moves", {"ply": game["ply"], "move": move, **more})

    def notices(self, field="kind"):
        """The oldest first."""
        return [notice[field] for notice in reversed(self.get("/notices").body["items"])]

    def drive(self, game):
        """Flat out, from wherever the game now is. Returns the game."""
        game = self.game(game)
        seat = game["prompt_seat"]
        answer = self.move(game, flat_out(game, seat), seat=seat)
        assert answer.status == 201, answer.body
        return answer.body["game"]


class Player(Caller):
    def __init__(self, name):
        self.name = name
        self.user = actions.create_user(name)
        self.token = actions.create_token(self.user, "tests")
        self.browser = Client()
        self.browser.force_login(self.user)

    def send(self, method, path, content):
        headers = {"Authorization": f"Bearer {self.token}"}
        response = Client().generic(method, path, content, "application/json", headers=headers)
        return Answer(response.status_code, response.json())

    def give_address(self, verified=True):
        address = f"{self.name}@example.org"
        EmailAddress.objects.create(user=self.user, email=address, verified=verified, primary=True)

    def page(self, path):
        response = self.browser.get(path)
        assert response.status_code == 200
        return response.text


def _seat(seat):
    if isinstance(seat, Caller):
        return {"user": seat.name}
    if isinstance(seat, str):
        return {"bot": seat}
    return seat or {"open": True}
