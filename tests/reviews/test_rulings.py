from functools import partial

import pytest

from gin import Refusal
from tests.support.cases import SETS_ONLY, case_of, disqualified, preview, rule, timed_out
from tests.support.club import chat_of, deal_at, fresh, member, moves, pass_time, together
from tests.support.event import margin, named
from tests.support.pages import words_in
from tournaments.audit.models import Action
from tournaments.chat.models import Line
from tournaments.conduct import sanctions
from tournaments.conduct.models import Penalty
from tournaments.events.entries import by_staff, joining
from tournaments.events.pages.record import tournament_record
from tournaments.events.results import corrections, disputes, reports
from tournaments.players.models import Role
from tournaments.reviews import rulings, statements
from tournaments.tables.models import Ending, Table
from tournaments.tables.playing.loading import snapshot


@pytest.fixture
def case(time, night):
    case = disqualified(time, night.match("A", "D"))
    statements.appeal(case.pk, named("A"), "I meant to discard")
    return case


def test_each_outcome_is_previewed_and_the_previews_change_nothing(
    night, case, ada, signed_in, broadcasts
):
    def everything():
        return night.stored(), [each.objects.count() for each in (Table, Line, Action)]

    before = everything()
    page = words_in(signed_in(ada).get(case.get_absolute_url(), {"deciding": ""}).text)
    assert "If you uphold: D beat A (DQ). A is out. D v B is called." in page
    assert "If you resume: hand 1 is dealt again and the match resumes at 0–0." in page
    assert "If you award it: A beat D. D is out. A v B is called." in page
    whole = signed_in(ada).get(f"/reviews/{case.pk}/preview/award-0/").text
    assert "Final 1 A 2 B" in words_in(whole)
    assert (everything(), broadcasts, fresh(case).state) == (before, [], "open")


def test_upholding_lets_the_result_stand_and_both_see_the_reason(night, case, ada, signed_in):
    rule(case, ada, "uphold", "The warning was clear")
    assert (night.calls, case.match.results.count()) == (["BD"], 1)
    for name in "AD":
        assert "Ada’s reason: The warning was clear" in signed_in(named(name)).get("/lobby/").text
        assert "Reason: The warning was clear" in chat_of(named(name))[-1]


def test_resuming_after_a_dq_deals_afresh_at_the_score_before_that_hand(time, rig, night, ada):
    match = night.match("A", "D")
    rig(first="5s 5h 5d Qh Qc Qd 2d 2h 2s Kh", second="As 3c 3h 4c 6h 6c 7h 8c 9h 9d", upcard="5c")
    moves(deal_at(time, match.table), named("A"), "take", "knock Kh")
    rig()
    pass_time(time, 20, [named("A"), named("D")])
    moves(match.table, named("A"), "take", "knock Kh", confirmed=True)
    rule(case_of(match), ada, "resume")
    resumed = snapshot(deal_at(time, fresh(match).table).pk)
    assert (resumed.position.sheet.score, resumed.position.hand_number) == ((81, 0), 2)
    assert (resumed.hand.history, night.results.count()) == ((), 1)
    assert fresh(match.table).ending == "dq"


def test_resuming_after_a_forfeit_goes_on_in_the_same_hand(time, night, ada):
    match = night.match("A", "D")
    case = timed_out(time, match)
    stopped = snapshot(match.table_id).hand
    rule(case, ada, "resume")
    assert snapshot(deal_at(time, fresh(match).table).pk).hand == stopped
    assert not fresh(match.table).unsealed


def test_a_second_dq_in_the_resumed_match_is_a_case_of_its_own(time, night, case, ada):
    rule(case, ada, "resume")
    second = disqualified(time, night.match("A", "D"))
    assert (second.state, fresh(case).is_overtaken) == ("appealable", True)


def test_resuming_a_no_show_lets_the_player_back_in(time, night, ada):
    match = night.match("A", "D")
    pass_time(time, 600)
    assert night.champion == "B"
    assert "The tournament opens again" in " ".join(preview(case_of(match), ada, "resume").follows)
    rule(case_of(match), ada, "resume")
    assert (night.calls, night.champion, night.entry("A").withdrawn) == (["AD"], None, False)


def test_a_ruling_after_the_end_voids_what_it_lists_and_mends_the_placings(time, night, case, ada):
    time.advance(600)
    pass_time(time, 1)
    night.play("DB")
    assert (night.champion, preview(case, ada, "award-0").voided) == ("D", ["D v B (Final)"])
    rule(case, ada, "award-0")
    assert (night.champion, night.calls) == (None, ["AB"])
    night.play("AB")
    assert tournament_record(night.tournament)["standings"] == list("ABCD")


def test_a_ruling_after_a_round_robin_changes_its_champion(time, rig, event, ada):
    night = event("AB", "round-robin", **SETS_ONLY)
    (match,) = night.matches
    case = disqualified(time, match)
    pass_time(time, 120)
    assert f"{match.first} is the champion." in preview(case, ada, "award-0").follows
    rule(case, ada, "award-0")
    assert night.champion == str(match.first)


def test_an_admin_may_reverse_a_td_and_that_is_final(time, night, case, tess, ada):
    rule(case, tess, "resume")
    deal_at(time, night.match("A", "D").table)
    with pytest.raises(Refusal, match="Only an admin can reverse that"):
        rulings.rule(case.pk, member("Uma", role=Role.TD), "uphold", "No")
    assert preview(case, ada, "uphold").voided == ["A v D (the resumed match)"]
    rule(case, ada, "uphold", "The rule is the rule")
    assert (night.calls, night.results.get(match=case.match).ending) == (["BD"], "dq")
    assert (case_of(case.match), fresh(case).state) == (case, "final")
    logged = Action.objects.get(verb="reversed")
    assert (logged.before[:21], logged.after[:8]) == ("hand 1 is dealt again", "D beat A")
    with pytest.raises(Refusal, match="That is final"):
        rulings.rule(case.pk, member("Vic", role=Role.ADMIN), "award-0", "No")
    with pytest.raises(Refusal, match="their ruling is final"):
        night.beats("A", "D")
    with pytest.raises(Refusal, match="that is final"):
        statements.appeal(case.pk, named("A"), "Please")


def test_whoever_loses_by_a_tds_ruling_can_take_it_to_an_admin(night, case, tess, ada):
    rule(case, tess, "award-0")
    statements.appeal(case.pk, named("D"), "It was a run")
    assert (night.calls, fresh(case).state) == (["AB"], "open")
    assert "Only an admin" in rulings.why_not(case_of(case.match), tess)
    rule(case, ada, "uphold")
    assert night.calls == ["BD"]


def test_staff_never_rule_on_their_own_match(time, rig, event, ada, signed_in):
    case = disqualified(time, event(["Ada", "B"], **SETS_ONLY).match("Ada", "B"))
    assert "Your decision" not in signed_in(ada).get(case.get_absolute_url()).text
    with pytest.raises(Refusal, match="never rule on their own match"):
        rulings.rule(case.pk, ada, "award-0", "Mine")


def test_a_ruling_needs_a_reason(night, case, ada, signed_in):
    ruling = f"uphold:{preview(case, ada, 'uphold').mark}"
    page = signed_in(ada).post(f"/reviews/{case.pk}/rule/", {"ruling": ruling, "reason": " "})
    assert (page.context["reason_form"].errors["reason"], night.calls) == (["Give a reason."], [])


def test_two_admins_at_once_give_one_ruling_and_the_other_is_told(case, ada):
    vic = member("Vic", role=Role.ADMIN)
    works = [
        partial(rulings.rule, case.pk, staff, key, "Mine", preview(case, staff, key).mark)
        for staff, key in ((ada, "uphold"), (vic, "award-0"))
    ]
    (refusal,) = filter(None, together(*works))
    ruling = case.rulings.get()
    assert str(refusal).startswith(f"{ruling.by} has ruled on this case: {ruling.effect}")


@pytest.mark.parametrize("change", ["a match began", "a statement came"])
def test_a_ruling_on_a_preview_that_is_out_of_date_does_nothing(
    time, night, case, ada, signed_in, change
):
    time.advance(600)
    pass_time(time, 1)
    typed = {"ruling": f"award-0:{preview(case, ada, 'award-0').mark}", "reason": "A slip"}
    if change == "a match began":
        deal_at(time, night.match("B", "D").table)
    else:
        statements.add(case.pk, named("D"), "They said so in chat", [])
    before = night.stored()
    page = signed_in(ada).post(f"/reviews/{case.pk}/rule/", typed).text
    assert "has changed since you looked" in page
    assert 'value="A slip"' in page
    assert (night.stored(), case.rulings.count()) == (before, 0)


def test_a_dispute_elsewhere_is_awarded_with_that_players_own_score(event, ada, signed_in):
    night = event("AB", venue="site")
    (match,) = night.matches
    reports.report(match.pk, named("A"), match.first, (100, 20))
    reports.report(match.pk, named("B"), match.second, (104, 90))
    page = signed_in(ada).get(f"/matches/{match.pk}/ruling/", follow=True).text
    assert "By the report of A, A won by 100 to 20." in page
    rule(case_of(match), ada, "award-1")
    assert (night.champion, margin(night.results.get())) == ("B", 14)


def test_what_a_td_decides_at_the_desk_is_the_cases_ruling(night, case, event, tess):
    night.beats("A", "D")
    assert (fresh(case).state, str(case.rulings.get())) == ("ruled", "Awarded by Tess: A beat D")

    (match,) = event("EF", venue="site", name="Other").matches
    reports.report(match.pk, named("E"), match.first)
    disputes.dispute(match.pk, named("F"))
    rule(case_of(match), tess, "uphold", "I asked the host")
    assert "I asked the host" in case_of(match).rulings.get().reason


def test_a_case_whose_match_is_voided_needs_no_ruling(time, rig, event, ada):
    night = event("ABCD", **SETS_ONLY)
    night.play("AD", "BC")
    final = night.match("A", "B")
    case = disqualified(time, final)
    night.beats("D", "A", void=[final.pk])
    assert (fresh(case).state, night.calls) == ("closed", ["BD"])
    with pytest.raises(Refusal, match="needs no ruling"):
        rulings.rule(case.pk, ada, "award-0", "Too late")


def test_the_score_of_a_match_resumed_elsewhere_is_no_ruling(time, event, ada):
    night = event("AB", venue="site")
    case = case_of(night.beats("A", "B", ending=Ending.DQ))
    rule(case, ada, "resume")
    night.beats("B", "A", (100, 40))
    assert (night.champion, case.rulings.count(), fresh(case).state) == ("B", 1, "final")


def test_a_suspensions_forfeit_opens_a_case_that_says_so(night, ada):
    sanctions.give(ada, named("A"), Penalty.BAN, "Abuse")
    assert "by a sanction" in case_of(night.match("A", "D")).summary
    assert night.calls == ["BD"]


def test_a_td_can_neither_judge_nor_bury_an_appeal_against_staff(night, tess):
    case = case_of(night.beats("D", "A", ending=Ending.FORFEIT))
    statements.appeal(case.pk, named("A"), "Unfair")
    with pytest.raises(Refusal, match="only an admin can rule"):
        rulings.rule(case.pk, tess, "uphold", "I was right")
    with pytest.raises(Refusal, match="appealed to an admin"):
        night.beats("D", "A", ending=Ending.FORFEIT)
    assert fresh(case).state == "open"


def test_a_case_can_be_read_after_its_match_has_lost_a_player(event, ada, signed_in):
    night = event("ABCD", venue="site")
    night.play("AD", "BC")
    final = night.match("A", "B")
    for entry in final.entries:
        reports.report(final.pk, entry.player, entry)
    corrections.set_result(night.match("B", "C").pk, ada, None, "Again", void=[final.pk])
    assert (
        "By the report of B, B won." in signed_in(ada).get(case_of(final).get_absolute_url()).text
    )


def test_a_resumed_match_has_begun_before_anyone_sits_down(night, case, ada, tess):
    rule(case, ada, "resume")
    with pytest.raises(Refusal, match="must stay theirs"):
        by_staff.replace(night.entry("A"), tess, "Tess")


def test_a_resume_that_waits_for_a_later_round_can_be_reversed(time, rig, event, tess, ada):
    night = event("ABCD", "round-robin", **SETS_ONLY)
    match, other = night.matches.filter(state="called")
    night.beats(*map(str, other.entries))
    case = rule(disqualified(time, match), tess, "resume")
    assert fresh(match).state == "waiting"
    rule(case, ada, "uphold")
    assert night.results.get(match=match).ending == "dq"


def test_reversing_a_resume_lists_the_match_that_was_played_since(night, case, tess, ada):
    rule(case, tess, "resume")
    night.beats("A", "D", (104, 9))
    assert preview(case, ada, "uphold").voided == ["A v D (the resumed match)"]
    rule(case, ada, "resume")
    assert (margin(night.results.get(match=case.match)), fresh(case).state) == (95, "final")


def test_a_preview_is_out_of_date_once_a_match_that_it_voids_has_finished(time, night, case, ada):
    time.advance(600)
    pass_time(time, 1)
    deal_at(time, night.match("B", "D").table)
    mark = preview(case, ada, "award-0").mark
    night.play("BD")
    with pytest.raises(Refusal, match="has changed since you looked"):
        rulings.rule(case.pk, ada, "award-0", "A slip", mark)


def test_a_match_is_not_resumed_for_a_player_who_has_left(night, case, ada):
    joining.withdraw(night.pk, named("D"))
    assert "D has left the tournament" in preview(case, ada, "resume").refusal


def test_clearing_one_of_two_no_shows_leaves_the_other_withdrawn(time, event, ada):
    night = event("ABCD", "double-elimination", venue="upcard")
    night.play("BC")
    match = night.match("A", "D")
    pass_time(time, 600)
    rule(case_of(match), ada, "award-0")
    assert (night.entry("A").withdrawn, night.entry("D").withdrawn) == (False, True)


def test_upholding_puts_back_the_very_result(night, case, ada):
    night.beats("D", "A", (100, 3))
    rule(case, ada, "uphold")
    assert night.results.get(match=case.match).ending == "dq"
