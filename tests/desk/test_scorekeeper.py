import pytest

from gin import Refusal
from tests.support.club import fresh, member, ruleset_data
from tests.support.event import named
from tournaments.events.results import elsewhere, scorekeeping
from tournaments.events.results.outcome import Outcome
from tournaments.live.feed import NOT_ALLOWED
from tournaments.players import roles
from tournaments.players.models import Role
from tournaments.tables.models import Ending


@pytest.fixture
def sam(time):
    return member("Sam", role=Role.SCOREKEEPER)


def type_scores(client, night, match, first, second):
    row = {"first_score": first, "second_score": second, "seen": fresh(match).revision}
    data = {"match": match.pk} | {f"{match.pk}-{name}": value for name, value in row.items()}
    return client.post(f"/desk/{night.pk}/scores/", data, follow=True).text


def test_they_find_the_scores_and_enter_a_round(event, sam, signed_in):
    night, client = event("AB", data=ruleset_data()), signed_in(sam)
    assert not sam.is_staff
    assert 'href="/desk/scores/"' in client.get("/lobby/").text
    assert f'href="/desk/{night.pk}/scores/"' in client.get("/desk/scores/").text
    assert "Saved 1 result" in type_scores(client, night, night.match("A", "B"), 104, 60)
    assert (night.champion, night.results.get().said_by) == ("A", sam)


def test_they_enter_a_winner_with_no_score(event, sam, signed_in):
    night, client = event("AB"), signed_in(sam)
    match = night.match("A", "B")
    path = f"/desk/matches/{match.pk}/result/"
    assert path in client.get(f"/desk/{night.pk}/scores/").text
    client.post(path, {"winner": night.entry("B").pk, "seen": match.revision})
    assert night.champion == "B"


def test_they_neither_correct_a_result_nor_overrule_a_report(event, sam, signed_in):
    night, client = event("ABCD"), signed_in(sam)
    night.play("AD")
    elsewhere.report(night.match("B", "C").pk, named("C"), Outcome(night.entry("B")))
    stored = night.stored()
    for pair in ("AD", "BC"):
        assert "has no result" in type_scores(client, night, night.match(*pair), 100, 5)
    assert night.stored() == stored


def test_they_cannot_end_a_match_at_one_of_upcards_tables(event, sam, signed_in):
    night = event("AB", venue="upcard")
    assert "played elsewhere" in type_scores(signed_in(sam), night, night.match("A", "B"), 100, 5)
    assert not night.results.exists()


def test_their_own_match_and_a_dq_are_for_a_td(event, sam):
    night = event(["A", "B", "C", "Sam"])
    for match, outcome, why in [
        (night.match("A", "Sam"), Outcome(night.entry("Sam")), "their own match"),
        (night.match("B", "C"), Outcome(night.entry("B"), Ending.DQ), "for a TD"),
    ]:
        with pytest.raises(Refusal, match=why):
            scorekeeping.enter(match.pk, sam, outcome, "", match.revision)


def test_revoking_the_role_closes_their_open_page(event, sam, ada, connect):
    socket = connect(sam, f"/desk/{event('AB').pk}/scores/")
    roles.appoint(ada, sam, Role.MEMBER)
    assert socket.close_code() == NOT_ALLOWED
