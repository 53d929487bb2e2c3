from background.heartbeat import beat


def test_it_tells_of_a_stalled_worker_but_stays_in_service(later, db, client):
    beat("web")
    assert client.get("/healthz?strict").json()["status"] == "ok"
    later(minutes=1, worker=False)
    beat("web")
    assert client.get("/healthz").json()["worker"] == "stalled"
    assert [client.get(path).status_code for path in ("/healthz", "/healthz?strict")] == [200, 503]


def test_it_tells_of_mail_that_piles_up(later, post_office, ann, bob, client):
    bob.give_address()
    ann.create(ann, bob)
    post_office.refusal = "451 Try later"
    later(minutes=6)
    report = client.get("/healthz").json()
    assert (report["status"], report["mail"], report["late_mail"]) == ("degraded", "behind", 1)
    post_office.refusal = None
    later(minutes=1)
    assert client.get("/healthz").json()["status"] == "ok"


def test_it_tells_of_a_bot_whose_move_is_overdue(later, ann, client):
    ann.create("easy", ann)
    later(minutes=11, worker=False)
    beat("web"), beat("worker")
    assert client.get("/healthz").json()["worker"] == "stalled"
