"""A player in the test's own database, who uses Django's test client."""

from allauth.account.models import EmailAddress
from django.test import Client

from accounts import actions
from accounts.models import User
from tests.callers import Answer, Caller


class Player(Caller):
    def __init__(self, name):
        self.name = name
        self.user = actions.create_user(name)
        self.token = actions.create_token(self.user, "tests")
        self.browser = Client()
        self.browser.force_login(self.user)

    def send(self, method, path, content, **headers):
        headers["Authorization"] = f"Bearer {self.token}"
        response = Client().generic(method, path, content, "application/json", headers=headers)
        return Answer(response.status_code, response.json())

    def give_address(self, verified=True):
        address = f"{self.name}@example.org"
        EmailAddress.objects.create(user=self.user, email=address, verified=verified, primary=True)

    def page(self, path):
        response = self.browser.get(path)
        assert response.status_code == 200
        return response.text


class Guest(Player):
    def __init__(self):
        made = Client().post("/api/v1/guests").json()
        self.name, self.token = made["name"], made["token"]
        self.user = User.objects.get(username=self.name)
        self.browser = Client()
        self.browser.force_login(self.user)


class Pupil(Player):
    def __init__(self, teacher, club, name):
        made = teacher.post(f"/clubs/{club['slug']}/pupils", {"names": [name]})
        self.name, self.password = made.body["items"][0].values()
        self.user = User.objects.get(username=self.name)
        self.token = actions.create_token(self.user, "tests")
        self.browser = Client()
        self.browser.force_login(self.user)
