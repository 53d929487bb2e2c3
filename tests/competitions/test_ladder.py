import re

import pytest

from competitions.actions import withdraw
from tests.competitions.holding import Held, names


@pytest.fixture
def ladder(later, ann):
    return Held(ann, "ladder", 8)


def rungs(ladder):
    return "".join(name[-1] for (name,) in ladder.table("name"))


def challenge(ladder, one, other):
    """It also holds the page's button to the answer."""
    offered = f'"name": "p{other}"' in ladder[one].page(ladder.url)
    answer = ladder.act(ladder[one], "challenge", {"name": f"p{other}"})
    assert offered == (answer.status == 201)
    return answer


def test_a_winner_takes_the_rung_and_a_loser_stays(ladder, later, bob):
    later(minutes=1)
    won, lost = challenge(ladder, 6, 3).body, challenge(ladder, 2, 1).body
    assert (won["status"], names(won)) == ("playing", ["p6", "p3"])
    assert "p6 challenges you on Cup." in ladder[3].notices("text")
    ladder[3].act(won, "resign"), ladder[2].act(lost, "resign")
    ladder.act(bob, "join")
    assert (rungs(ladder), ladder.now()["status"]) == ("12634578b", "running")


def test_a_challenge_cannot_be_declined_or_cancelled(ladder):
    game = challenge(ladder, 2, 1).body
    assert [ladder[1].act(game, "leave").status, ladder[2].act(game, "cancel").status] == [409, 409]


def test_a_timeout_moves_the_winner_and_drops_the_loser(ladder, later):
    ladder[4].drive(challenge(ladder, 4, 2).body)
    later(days=2)
    assert rungs(ladder) == "1435678"
    ladder.act(ladder[2], "join")
    assert rungs(ladder) == "14356782"


def test_reach_is_five_rungs_up(ladder):
    assert [challenge(ladder, 7, other).status for other in (1, 2, 7, 8)] == [409, 201, 409, 409]


def test_three_out_and_three_in(ladder):
    assert [challenge(ladder, 8, other).status for other in (7, 6, 5, 4)] == [201] * 3 + [409]
    assert [challenge(ladder, one, 1).status for one in (2, 3, 4, 5)] == [201] * 3 + [409]
    assert "p1 has three challenges to answer." in ladder[5].page(ladder.url)


def test_nobody_on_holiday_and_not_the_same_person_within_a_week(ladder, later):
    ladder[1].post("/holiday", {"days": 2})
    assert challenge(ladder, 3, 1).refusal == (409, "on_holiday")
    ladder[3].act(challenge(ladder, 3, 2).body, "resign")
    later(days=6)
    assert challenge(ladder, 3, 2).refusal == (409, "too_soon")
    assert re.search("challenged p2 in the last seven days", ladder[3].page(ladder.url))
    later(days=1, minutes=1)
    assert challenge(ladder, 3, 2).status == 201


def test_a_defender_who_leaves_still_gives_up_the_rung(ladder, later):
    challenge(ladder, 5, 1)
    later(minutes=1)
    withdraw(ladder[1].user)
    later(minutes=1)
    assert rungs(ladder) == "5234678"
