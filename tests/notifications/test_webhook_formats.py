"""Players' words stay text in each service, and fit its limit."""

from email.header import decode_header

import pytest

from notifications.webhooks.actions import add_webhook
from notifications.webhooks.queueing import broadcast

LINK = "https://games.example.org/club/"
GAP = "\N{ZERO WIDTH SPACE}"


@pytest.fixture
def send(ann, receiver, settings):
    settings.SITE_URL = "https://games.example.org"

    def send(format, text):
        add_webhook(ann.user, receiver.url, format, "club:chess")
        broadcast("club:chess", kind="result", key="1", text=text, url="/club/")
        [call] = receiver.received()
        return call

    return send


def test_discord_rings_nobody_and_shows_markup_as_typed(send):
    message = send("discord", "- @everyone <@&1> **a_b** [x](y)\n# `c` ||d|| \\").json
    assert message["allowed_mentions"] == {"parse": []}
    assert message["content"].splitlines() == [
        rf"\- @{GAP}everyone \<@{GAP}&1\> \*\*a\_b\*\* \[x\](y) \# \`c\` \|\|d\|\| \\",
        LINK,
    ]


def test_slack_rings_nobody_and_shows_markup_as_typed(send):
    message = send("slack", "<!channel> @here & <b|c>").json
    assert message["text"] == f"&lt;!channel&gt; @{GAP}here &amp; &lt;b|c&gt;\n{LINK}"
    assert message["mrkdwn"] is message["link_names"] is message["unfurl_links"] is False


@pytest.mark.parametrize(
    ("format", "field", "most", "character", "written"),
    [
        ("discord", "content", 2000, "*", r"\*"),
        ("discord", "content", 2000, "🏁", "🏁"),
        ("slack", "text", 4000, "&", "&amp;"),
    ],
)
def test_long_text_is_cut_between_escapes_and_keeps_its_link(
    send, format, field, most, character, written
):
    text = send(format, character * 5000).json[field]
    assert most - 5 < len(text.encode("utf-16-le")) // 2 <= most
    assert text.replace(written, "") == f"…\n{LINK}"


def test_ntfy_gets_whole_characters_that_it_will_not_take_for_a_file(send):
    call = send("ntfy", "é" * 5000)
    assert 4090 < len(call.body) < 4096
    assert call.body.decode().endswith("é…")
    assert call.headers["Click"] == LINK


def test_ntfys_title_says_whose_notice_it_is(ann, bob, race, receiver):
    receiver.add(bob, "ntfy")
    ann.drive(race)
    [call] = receiver.received()
    assert decode_header(call.headers["Title"]) == [(b"For bob", "utf-8")]
    assert call.body == b"Your move against ann in Racetrack on Drag."
