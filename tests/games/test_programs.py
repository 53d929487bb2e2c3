def test_a_program_is_labelled_and_has_its_own_leaderboard(ann, bob):
    assert bob.post("/me/bot").status == 200
    bob.act(game := ann.create(ann, bob), "join")
    ann.drive(game), bob.drive(game), ann.act(game, "resign")
    assert (bob.get("/me").body["bot"], ann.game(game)["seats"][1]["program"]) == (True, True)
    for path in (game["url"], "/games/", "/players/bob/", "/players/?q=b", "/ranks/?bots"):
        assert "bob (bot)" in ann.page(path)
    boards = (ann.get(f"/leaderboards/racetrack{query}").body for query in ("", "?bots=true"))
    assert [[each["name"] for each in board["items"]] for board in boards] == [["ann"], ["bob"]]


def test_somebody_with_a_rated_game_cannot_become_a_program(race, ann):
    assert ann.post("/me/bot").refusal == (409, "has_played")


def test_quick_pairing_gives_a_person_no_program(ann, bob):
    bob.post("/me/bot"), bob.post("/games/quick", {"kind": "racetrack"})
    assert ann.post("/games/quick", {"kind": "racetrack"}).body["status"] == "waiting"
