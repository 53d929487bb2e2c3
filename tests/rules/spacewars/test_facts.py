"""What a battlefield's page says of its analysis."""

from rules.spacewars import RULES


def test_the_facts_give_each_seats_share_of_the_wins():
    balance = RULES.analysis_type(
        summary="About 17 turns each", turns=17, games=90, wins=(0.48, 0.52), length=34, stalled=0
    )
    assert RULES.analysis_facts(balance) == [
        ("Seat 1 wins", "48%"),
        ("Seat 2 wins", "52%"),
        ("Length", "About 17 turns each"),
        ("Games played by bots", "90"),
    ]
