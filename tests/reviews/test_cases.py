"""What opens a case, what it holds up, and the player's side of it."""

import pytest

from gin import Refusal, parse_cards
from tests.support.cases import SETS_ONLY, case_of, disqualified, rule, timed_out
from tests.support.club import chat_of, deal_at, fresh, member, moves, pass_time, play_out, together
from tests.support.event import named
from tests.support.pages import cards_named, words_in
from tournaments.desk import needs
from tournaments.events.results import answers, disputes, elsewhere, reports
from tournaments.events.rounds import running
from tournaments.lobby.page import LobbyPage
from tournaments.reviews import statements
from tournaments.reviews.models import Case
from tournaments.reviews.tasks import close_appeals
from tournaments.tables import talk
from tournaments.tables.models import Ending
from tournaments.tables.playing import play
from tournaments.tables.playing.changes import settle_clocks


@pytest.fixture
def case(time, night):
    return disqualified(time, night.match("A", "D"))


def wait(time, seconds):
    time.advance(seconds - 1)
    pass_time(time, 1)


def test_a_dq_is_explained_at_once_and_holds_what_depends_on_it_for_two_minutes(
    time, night, case, signed_in
):
    why = "A broke the theme’s rule, which is a DQ."
    assert why in " ".join(chat_of(named("A")))
    lobby = words_in(signed_in(named("A")).get("/lobby/").text)
    assert f"You were disqualified: accept, or appeal {why}" in lobby
    assert "is a run, and this theme allows only sets" in lobby
    bracket = words_in(signed_in(named("B")).get(night.tournament.get_absolute_url()).text)
    assert "Under review" in bracket
    assert "Waiting for the review" in bracket
    wait(time, 119)
    assert night.calls == []
    wait(time, 1)
    assert (night.calls, fresh(case).state) == (["BD"], "closed")


def test_matches_that_do_not_depend_on_it_go_on(time, rig, event):
    night = event("ABCDEFGH", **SETS_ONLY)
    disqualified(time, night.match("A", "H"))
    night.play("DE", "BG", "CF")
    assert night.calls == ["BC"]


def test_in_a_round_robin_nobody_waits_but_the_end_does(time, rig, event):
    night = event("ABC", "round-robin", **SETS_ONLY)
    (first,) = night.matches.filter(state="called")
    disqualified(time, first)
    night.favourites_win()
    assert (night.results.count(), night.champion) == (3, None)
    wait(time, 120)
    assert night.champion


@pytest.mark.parametrize("how", ["the button", "a typed report"])
def test_accepting_lets_the_event_go_on_at_once(night, case, signed_in, how):
    if how == "the button":
        signed_in(named("A")).post(f"/reviews/{case.pk}/accept/")
    else:
        LobbyPage(named("A")).act({"action": "say", "text": "D/A"})
    assert (night.calls, fresh(case).state) == (["BD"], "closed")
    assert "disqualified" not in signed_in(named("A")).get("/tournaments/").text


def test_the_winner_cannot_cut_the_time_to_appeal_short(night, case):
    answers.accept(case.pk, named("D"))
    with pytest.raises(Refusal, match="needs no report"):
        reports.report(case.match_id, named("D"))
    with pytest.raises(Refusal, match="in your favour"):
        statements.appeal(case.pk, named("D"), "Hurry up")
    assert night.calls == []


def test_an_appeal_holds_for_ten_minutes_and_then_stays_open_for_an_admin(time, night, case):
    wait(time, 100)
    statements.appeal(case.pk, named("A"), "I meant to discard")
    assert [need.title for need in needs.of_tournament(night.tournament)] == ["Appeal"]
    wait(time, 599)
    assert night.calls == []
    wait(time, 1)
    assert (night.calls, fresh(case).state, case_of(case.match).holds_until) == (
        ["BD"],
        "open",
        None,
    )


def test_a_late_appeal_is_recorded_and_holds_nothing_even_before_any_job_has_run(time, night, case):
    time.advance(120)
    statements.appeal(case.pk, named("A"), "My tablet froze")
    assert (night.calls, fresh(case).state) == (["BD"], "open")
    assert case.statements.get().is_late


def test_a_pause_does_not_use_up_the_time_to_appeal(time, night, case, tess):
    running.pause(night.pk, tess)
    wait(time, 3600)
    running.resume(night.pk, tess)
    wait(time, 119)
    statements.appeal(case.pk, named("A"), "In time")
    assert not case.statements.get().is_late


def test_the_job_run_three_times_closes_it_once(time, night, case):
    time.advance(120)
    together(close_appeals.run, close_appeals.run)
    close_appeals.run()
    assert (Case.objects.count(), night.calls, case.match.results.count()) == (1, ["BD"], 1)


def test_a_no_show_on_upcard_opens_a_case_that_holds_nothing(time, night):
    match = night.match("A", "D")
    play.sit_down(match.table_id, named("A"))
    wait(time, 600)
    case = case_of(match)
    assert (night.calls, case.state, case.holds_until) == (["AB"], "appealable", None)
    assert case.summary == "D did not sit down within 10 minutes of the call, which is a forfeit."
    wait(time, 120)
    assert fresh(case).state == "closed"


def test_a_double_forfeit_is_one_case_that_waits_for_both(time, night):
    match = night.match("A", "D")
    deal_at(time, match.table)
    pass_time(time, 630)
    case = case_of(match)
    assert case.title == "Double forfeit: A and D"
    answers.accept(case.pk, named("A"))
    assert night.champion is None
    answers.accept(case.pk, named("D"))
    assert night.champion == "B"


def test_a_house_players_dq_holds_nothing(time, rig, event):
    member("A", is_house=True)
    night = event("AB", **SETS_ONLY)
    match = night.match("A", "B")
    play.sit_down(match.table_id, named("B"))
    time.advance(10)
    settle_clocks(match.table_id)
    moves(match.table, match.first.player, "take", "knock Kh", confirmed=True)
    assert (night.champion, case_of(match).state) == ("B", "closed")


def test_a_forfeit_given_by_the_td_can_be_appealed_and_holds_nothing(night):
    match = night.beats("D", "A", ending=Ending.FORFEIT)
    case = case_of(match)
    assert (night.calls, case.summary) == (
        ["BD"],
        "Tess ruled a forfeit against A. Reason: I saw it",
    )
    statements.appeal(case.pk, named("A"), "I did nothing")
    assert (night.calls, fresh(case).state) == (["BD"], "open")


def test_a_played_result_a_bye_and_a_concession_open_no_case(time, rig, event):
    night = event("ABC", venue="upcard")
    match = night.match("B", "C")
    reports.report(match.pk, play_out(time, match)[1])
    play.concede(night.match("A", "B").table_id, named("A"), confirmed=True)
    wait(time, 60)
    assert (night.champion, Case.objects.count()) == ("B", 0)


def test_a_dispute_opens_a_case_which_closes_if_it_is_withdrawn(time, rig, event):
    match = event("AB", venue="upcard").match("A", "B")
    disputes.dispute(match.pk, play_out(time, match)[1])
    assert (case_of(match).title, case_of(match).state) == ("Dispute by B", "open")
    reports.report(match.pk, named("B"))
    assert case_of(match).state == "closed"


def test_a_forfeit_elsewhere_can_be_appealed_like_any_other(time, event):
    night = event("ABCD", venue="site")
    night.play("BC")
    match = night.match("A", "D")
    elsewhere.opponent_missing(match.pk, named("D"))
    wait(time, 600)
    statements.appeal(case_of(match).pk, named("A"), "We were playing")
    wait(time, 599)
    assert night.calls == []


def test_the_evidence_for_a_dq(time, night, ada, signed_in):
    match = night.match("A", "D")
    talk.say(match.table_id, named("A"), "<oops> sorry")
    page = signed_in(ada).get(disqualified(time, match).get_absolute_url()).text
    marked = "".join(part.split("</div>")[0] for part in page.split("meld--offends")[1:])
    assert cards_named(marked) == set(parse_cards("2d 3d 4d 5s 6s 7s 8s"))
    for shown in (
        "The rule in 3's A Crowd",
        "The warning was shown",
        "A took 8",
        "D sat down",
        "A <oops> sorry",
    ):
        assert shown in words_in(page)
    assert f"/tables/{match.table_id}/hands/1/" in page


def test_a_hand_cut_short_is_hidden_from_all_until_its_case_closes(time, night, ada, signed_in):
    case = timed_out(time, night.match("A", "D"))
    statements.appeal(case.pk, named("A"), "The doorbell rang")
    replay = f"/tables/{case.table_id}/hands/1/"
    for reader in (named("A"), named("D"), ada):
        page = signed_in(reader).get(case.get_absolute_url()).text
        assert ("after using the one extension" in page, cards_named(page)) == (True, set())
        assert signed_in(reader).get(replay).status_code == 403
    rule(case, ada, "uphold")
    assert signed_in(named("D")).get(replay).status_code == 200
