def test_a_blocked_player_cannot_invite_and_a_waiting_invitation_is_declined(ann, bob):
    game = bob.create(bob, ann)
    assert ann.post("/players/bob/block").body == {"items": ["bob"]}
    assert ann.game(game)["seats"][1]["status"] == "declined"
    order = {"map": "drag", "seats": [{"user": "bob"}, {"user": "ann"}]}
    assert bob.post("/games", order).refusal == (403, "blocked")
    assert bob.act(game, "seats/1", {"user": "ann"}).refusal == (403, "blocked")
    ann.post("/players/bob/block", {"blocked": False})
    assert bob.post("/games", order).status == 201


def test_a_blocked_player_cannot_sit_down_with_whoever_blocks_them(ann, bob, cat):
    ann.post("/players/bob/block")
    hers, cats = ann.create(ann, None), cat.create(cat, None, None)
    ann.act(cats, "join")
    assert {bob.act(game, "join").refusal for game in (hers, cats)} == {(403, "blocked")}
    assert hers["id"] not in bob.page("/lobby/")


def test_a_blocked_player_gets_no_rematch(ann, bob, race):
    ann.post("/players/bob/block")
    bob.act(race, "resign")
    assert bob.act(race, "rematch").refusal == (403, "blocked")


def test_their_chat_reaches_only_those_who_do_not_block_them(ann, bob, cat, race):
    three = ann.create(ann, bob, cat)
    bob.act(three, "join"), cat.act(three, "join")
    bob.act(race, "chat", {"text": "Before"})
    ann.post("/players/bob/block")
    assert bob.act(race, "chat", {"text": "Boo"}).refusal == (403, "blocked")
    bob.act(three, "chat", {"text": "Boo"})
    assert ["Boo" in each.page(three["url"]) for each in (ann, cat)] == [False, True]
    assert "chat" not in ann.notices()
