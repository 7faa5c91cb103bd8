"""An appeal stays open until it is ruled on or withdrawn, and both players can reach its case."""

import pytest

from gin import Refusal
from tests.support.cases import SETS_ONLY, case_of, disqualified, rule
from tests.support.club import fresh, member, pass_time
from tests.support.event import named
from tests.support.pages import words_in
from tournaments.chat.models import Line
from tournaments.conduct import flags
from tournaments.events.results import answers, corrections, disputes, reports
from tournaments.events.results.outcome import Outcome
from tournaments.notices.models import Notice
from tournaments.players.models import Role
from tournaments.reviews import bracket_review, rulings, statements
from tournaments.tables import talk
from tournaments.tables.models import Ending


@pytest.fixture
def two_cases(time, night, tess):
    """A's DQ is overturned, D appeals that, and D is then disqualified in the resumed match."""
    first = rule(disqualified(time, night.match("A", "D")), tess, "resume")
    statements.appeal(first.pk, named("D"), "It was a run")
    return fresh(first), case_of(night.beats("A", "D", ending=Ending.DQ))


def test_an_appeal_outlives_a_later_case_in_its_match(two_cases, night, ada, signed_in):
    first, second = map(fresh, two_cases)
    assert (first.state, second.state) == ("open", "appealable")
    statements.add(first.pk, named("D"), "I still say so", [])
    page = words_in(signed_in(ada).get(first.get_absolute_url(), {"deciding": ""}).text)
    assert "Needs a ruling" in page
    assert "Keep the resumed match" in page
    assert any(
        flag.startswith(f"{first} is open") for flag in bracket_review.flags(night.tournament)
    )


def test_refusing_the_earlier_appeal_leaves_the_later_case_as_it_is(two_cases, night, ada):
    first, second = two_cases
    assert rule(first, ada, "resume").state == "final"
    assert (fresh(second).state, fresh(second).is_overtaken) == ("appealable", False)
    assert (night.calls, fresh(first.match).is_final) == (["AB"], False)


def test_granting_the_earlier_appeal_leaves_the_later_one_only_to_be_closed(two_cases, night, ada):
    first, second = two_cases
    statements.appeal(second.pk, named("D"), "And this was unfair")
    rule(first, ada, "uphold")
    assert (night.calls, fresh(second).state) == (["BD"], "open")
    assert [option.label for option in rulings.options(fresh(second))] == ["Close the case"]
    before = night.stored()
    assert (rule(second, ada, "uphold").state, night.stored()) == ("final", before)


def test_an_appeal_outlives_the_voiding_of_its_match(event, ada, signed_in):
    night = event("ABCD")
    night.play("AD", "BC")
    final = night.beats("A", "B", ending=Ending.FORFEIT)
    statements.appeal(case_of(final).pk, named("B"), "I was there")
    night.beats("C", "B", void=[final.pk])
    case = case_of(final)
    assert case.state == "open"
    assert "If you close it: that play has since been voided" in words_in(
        signed_in(ada).get(case.get_absolute_url(), {"deciding": ""}).text
    )
    rule(case, ada, "uphold")
    assert (night.calls, fresh(final).is_final) == (["AC"], False)
    assert not named("C").notices.filter(path=case.get_absolute_url())


def test_having_the_match_played_again_at_the_desk_is_a_ruling_on_its_dispute(event, tess):
    night = event("AB")
    match = night.match("A", "B")
    reports.report(match.pk, named("B"), match.first)
    disputes.dispute(match.pk, named("A"))
    corrections.set_result(match.pk, tess, None, "Neither is sure")
    ruling = case_of(match).rulings.get()
    assert (ruling.effect, ruling.reason) == ("the match is played again", "Neither is sure")
    assert (case_of(match).state, night.calls) == ("ruled", ["AB"])


@pytest.mark.parametrize("how", ["opposite reports", "a dispute", "an appeal of the desk's DQ"])
def test_both_players_are_told_of_a_case_with_a_link_to_it(time, event, signed_in, how):
    night = event("AB")
    match = night.match("A", "B")
    if how.startswith("an appeal"):
        statements.appeal(case_of(night.beats("A", "B", ending=Ending.DQ)).pk, named("B"), "")
    else:
        reports.report(match.pk, named("A"), match.first)
        if how == "a dispute":
            answer = signed_in(named("B")).post(f"/matches/{match.pk}/dispute/")
            assert answer.url == case_of(match).get_absolute_url()
        else:
            reports.report(match.pk, named("B"), match.second)
    path = case_of(match).get_absolute_url()
    for player in map(named, "AB"):
        assert f'href="{path}"' in signed_in(player).get("/lobby/").text
        assert Notice.objects.filter(player=player, path=path, stale_at__gt=time.time).count() == 1


def test_a_removed_chat_line_stays_in_the_case_and_is_marked(time, night, tess, signed_in):
    match = night.match("A", "D")
    talk.say(match.table_id, named("D"), "Go on, press it")
    case = disqualified(time, match)
    flags.remove(tess, Line.objects.get(text="Go on, press it"), "Goading")
    page = words_in(signed_in(tess).get(case.get_absolute_url()).text)
    assert "D Go on, press it Removed from the chat by staff" in page


def test_when_the_only_admin_is_a_party_the_page_says_how_to_go_on(event, tess, ada, signed_in):
    night = event(["Ada", "B"])
    case = case_of(night.beats("Ada", "B", ending=Ending.FORFEIT))
    statements.appeal(case.pk, named("B"), "I was there")
    advice = "To go on, Ada can make another member an admin"
    for reader in (ada, tess, named("B")):
        assert advice in words_in(signed_in(reader).get(case.get_absolute_url()).text)
    uma = member("Uma", role=Role.ADMIN)
    assert advice not in words_in(signed_in(ada).get(case.get_absolute_url()).text)
    rule(case, uma, "uphold")
    assert bracket_review.flags(night.tournament) == []


def test_an_appeal_made_by_mistake_is_withdrawn_and_play_goes_on(time, night, signed_in):
    case, a = disqualified(time, night.match("A", "D")), signed_in(named("A"))
    path = case.get_absolute_url()
    a.post(f"{path}appeal/")
    assert "Withdraw my appeal" in a.get("/lobby/").text
    assert "no appeal waiting" in signed_in(named("D")).post(f"{path}withdraw/", follow=True).text
    assert night.calls == []
    a.post(f"{path}withdraw/")
    assert (night.calls, fresh(case).state) == (["BD"], "closed")
    assert "A withdrew their appeal." in a.get(path).text
    assert "no appeal waiting" in a.post(f"{path}withdraw/", follow=True).text


def test_withdrawing_an_appeal_of_a_ruling_leaves_that_ruling(time, night, tess):
    case = rule(disqualified(time, night.match("A", "D")), tess, "resume")
    statements.appeal(case.pk, named("D"), "")
    answers.withdraw(case.pk, named("D"))
    assert (fresh(case).state, night.calls) == ("ruled", ["AD"])


def test_one_players_withdrawal_leaves_the_others_appeal(event, tess):
    match = event("AB").match("A", "B")
    corrections.set_result(match.pk, tess, Outcome(None), "")
    case = case_of(match)
    for name in "AB":
        statements.appeal(case.pk, named(name), "I was there")
    answers.withdraw(case.pk, named("A"))
    assert fresh(case).state == "open"


@pytest.mark.parametrize("has_stood", [False, True])
def test_a_dispute_is_withdrawn_in_the_same_way(time, event, has_stood):
    night = event("AB")
    match = night.match("A", "B")
    reports.report(match.pk, named("A"), match.first)
    disputes.dispute(match.pk, named("B"))
    pass_time(time, 600 * has_stood)
    answers.withdraw(case_of(match).pk, named("B"))
    assert (night.champion, case_of(match).state) == ("A", "closed")


@pytest.mark.parametrize("fields", [{"venue": "hall"}, SETS_ONLY])
def test_a_td_cannot_enter_again_a_forfeit_that_an_admin_overturned(event, tess, ada, fields):
    night = event("AB", **fields)
    match = night.beats("A", "B", ending=Ending.FORFEIT)
    rule(case_of(match), ada, "resume")
    for ending in (Ending.FORFEIT, Ending.NO_SHOW):
        with pytest.raises(Refusal, match="An admin overturned that forfeit"):
            night.beats("A", "B", ending=ending)
    night.beats("A", "B", (30, 12))
    assert night.champion == "A"


def test_the_old_address_for_a_ruling_needs_the_preview_too(event, tess, signed_in):
    night, td = event("AB"), signed_in(tess)
    match = night.match("A", "B")
    reports.report(match.pk, named("A"), match.first)
    disputes.dispute(match.pk, named("B"))
    path = f"/matches/{match.pk}/ruling/"
    assert td.get(path).url == case_of(match).get_absolute_url()
    for sent in ({"decision": "award"}, {"ruling": "award-1"}, {"ruling": "award-1:stale"}):
        page = td.post(path, sent | {"reason": "I asked"}).text
        assert "Nothing was done" in page
        assert 'value="I asked"' in page
    assert (case_of(match).state, night.champion) == ("open", None)
