from datetime import timedelta

import pytest

from gin import Refusal
from tests.support.club import PASSWORD, scheduled
from tests.support.pages import words_in
from tournaments.audit.models import Action
from tournaments.club import clock
from tournaments.events.scheduling import listing
from tournaments.noticeboard import home, posting
from tournaments.noticeboard.models import Post


def test_home_shows_what_is_next_and_the_champion_as_corrected(event, mae, signed_in):
    night = event("AB")
    night.play("AB", "BA")
    coming = scheduled([], name="Friday Gin", starts_at=clock.wall() + timedelta(days=1))
    client = signed_in(mae)
    assert "Latest champions B Test Night" in words_in(client.get("/").text)
    assert "Friday Gin Garden Gin · 0 players Join" in words_in(client.get("/").text)
    joined = client.post(f"/tournaments/{coming.pk}/join/", HTTP_REFERER="/", follow=True)
    assert "You joined · 1 player Withdraw" in words_in(joined.text)


def test_signing_in_still_leads_to_the_lobby(mae, client):
    assert client.post("/sign-in/", {"login": "Mae", "password": PASSWORD}).url == "/lobby/"


@pytest.mark.sqlite
def test_home_neither_scans_nor_sorts_the_clubs_past(time):
    assert "tournaments_due" in listing.ahead().explain()
    assert "tournaments_due" in (plan := home.latest_won().explain())
    assert "TEMP B-TREE" not in plan


def test_news_is_plain_text_with_paragraphs_and_links(tess, mae, signed_in):
    text = "See https://example.org/map.\r\n\r\n<script>x</script> javascript:alert(1)"
    signed_in(tess).post("/news/new/", {"title": "<i>Moving</i>", "text": text})
    page = signed_in(mae).get("/").text
    assert '<a href="https://example.org/map" rel="nofollow">' in page
    assert "<p>&lt;script&gt;x&lt;/script&gt; javascript:alert(1)</p>" in page
    assert "&lt;i&gt;Moving" in page


def test_long_news_is_cut_on_the_home_page_but_never_inside_a_link(tess, signed_in):
    posting.post(tess, "Long", "word " * 116 + "https://example.org/a-long-way-down")
    assert "example.org" not in signed_in(tess).get("/").text
    assert "Read on" in signed_in(tess).get("/").text
    assert "a-long-way-down" in signed_in(tess).get("/news/").text


def test_pinned_news_stays_on_top_and_leaves_room_for_fresh_news(tess, signed_in):
    posts = [posting.post(tess, f"Item {number}", "Words") for number in range(8)]
    for post in posts[:3]:
        signed_in(tess).post(f"/news/{post.pk}/pin/")
    with pytest.raises(Refusal, match="Only 3"):
        posting.pin(posts[3].pk, tess, is_pinned=True)
    assert [each.title[-1] for each in home.seen_by(tess)["posts"]] == list("21076")


def test_each_change_to_the_news_is_in_the_audit_log(tess, ada, signed_in):
    client = signed_in(tess)
    for _ in range(2):
        client.post("/news/new/", {"title": "Tea", "text": "At three"})
    path = f"/news/{Post.objects.get().pk}"
    client.post(f"{path}/edit/", {"title": "Tea", "text": "At four"})
    for step in ("pin", "unpin", "remove"):
        client.post(f"{path}/{step}/")
    assert list(Action.objects.order_by("pk").values_list("verb", "before", "after")) == [
        ("posted-news", "Not posted", "Tea: At three"),
        ("edited-news", "Tea: At three", "Tea: At four"),
        ("pinned-news", "pinned: no", "pinned: yes"),
        ("unpinned-news", "pinned: yes", "pinned: no"),
        ("removed-news", "Tea: At four", "Removed"),
    ]
    assert "Tea" not in signed_in(ada).get("/").text


@pytest.mark.parametrize("text", [" ", "x" * 5001, "a\0b"], ids=["empty", "long", "null"])
def test_bad_news_is_refused_and_the_headline_is_kept(tess, signed_in, text):
    page = signed_in(tess).post("/news/new/", {"title": "Tea", "text": text}).text
    assert 'value="Tea"' in page
    assert not Post.objects.exists()


def test_house_rules_reach_members_from_home_and_from_the_rules(ada, mae, signed_in, client):
    assert "House rules" not in signed_in(mae).get("/").text
    for text in ("Be quick.", "Be kind."):
        signed_in(ada).post("/house-rules/edit/", {"text": text})
    assert all("Be kind." in signed_in(mae).get(path).text for path in ("/", "/house-rules/"))
    assert "/house-rules/" in signed_in(mae).get("/rules/").text
    assert "Be kind." not in client.get("/").text
    assert Action.objects.latest("pk").before == "Be quick."
