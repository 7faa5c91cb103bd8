import pytest

from gin import Refusal
from tests.support.club import chat_of, deal_at, fresh, member, pass_time, together
from tests.support.event import margin, named
from tournaments.audit.models import Action
from tournaments.events import refresh
from tournaments.events.entries import removing
from tournaments.events.results import corrections
from tournaments.events.results.outcome import Outcome
from tournaments.events.rounds.dependents import Dependents
from tournaments.players.models import Role
from tournaments.tables.models import Ending
from tournaments.tables.playing import play

DOUBLE = "double-elimination"


@pytest.fixture
def night(event):
    """A over B has been entered, but B won. The next matches are called."""
    night = event("ACDB", DOUBLE, venue="upcard")
    night.play("AB", "CD")
    return night


def test_before_the_next_matches_begin_the_two_change_places(time, night, broadcasts):
    old_tables = [night.match(*pair).table for pair in ("AC", "BD")]
    pass_time(time, 300)
    night.beats("B", "A")
    assert night.calls == ["AD", "BC"]
    assert (refresh.group(night.pk), "bracket") in {
        (group, region) for group, message in broadcasts for region in message.get("regions", ())
    }
    pass_time(time, 310)
    assert night.calls == ["AD", "BC"]
    assert [fresh(table).ending for table in old_tables] == ["void", "void"]
    assert not night.tournament.entries.filter(withdrawn=True).exists()


def test_after_one_has_begun_it_is_refused_until_the_td_voids_that(time, night):
    begun = night.match("A", "C")
    deal_at(time, begun.table)
    before = night.stored()
    with pytest.raises(Dependents, match=r"depend on it: A v C \(Winners’ final\)") as refused:
        night.beats("B", "A")
    assert (refused.value.voided, night.stored()) == ([begun], before)
    assert not Action.objects.filter(verb="corrected").exists()
    assert not fresh(begun.table).is_over

    night.beats("B", "A", void=[begun.pk])
    assert (night.calls, fresh(begun.table).ending) == (["AD", "BC"], "void")
    assert night.match("A", "B").results.count() == 2


def test_a_score_only_fix_moves_nobody(time, night):
    deal_at(time, night.match("A", "C").table)
    matches, _ = night.stored()
    match = night.beats("A", "B", (104, 71), void=None)
    assert night.stored()[0] == matches
    assert margin(match.results.get(superseded_at=None)) == 33


def test_only_what_depends_on_the_result_is_voided(event):
    night = event("ABCDEFGH")
    night.favourites_win()
    other_half = [night.match(*pair).results.get().pk for pair in ("DE", "BG", "CF", "BC")]
    with pytest.raises(Dependents) as refused:
        night.beats("H", "A")
    assert list(map(str, refused.value.voided)) == ["A v D", "A v B"]
    night.beats("H", "A", void=[match.pk for match in refused.value.voided])
    assert (night.calls, night.champion, night.tournament.state) == (["DH"], None, "running")
    assert night.results.filter(pk__in=other_half).count() == 4
    night.favourites_win()
    assert night.champion == "B"


def test_a_confirmation_does_not_cover_a_match_that_began_after_the_preview(time, night):
    with pytest.raises(Dependents) as preview:
        night.beats("B", "A", void=None)
    assert (preview.value.voided, len(preview.value.re_paired)) == ([], 2)
    deal_at(time, night.match("B", "D").table)
    with pytest.raises(Dependents):
        night.beats("B", "A", void=[])


def test_correcting_the_final_crowns_the_other_and_a_score_fix_crowns_nobody_again(event, tess):
    night = event("AB")
    night.play("AB")
    night.beats("A", "B", (100, 1))
    night.beats("B", "A")
    crowned = [line for line in chat_of(tess) if line.startswith("Champion")]
    assert crowned == ["Champion: A wins Test Night!", "Champion: B wins Test Night!"]


def test_correcting_the_final_calls_or_drops_the_repeated_final(event):
    night = event("AB", DOUBLE, venue="upcard")
    night.play("AB", "AB")
    final = night.beats("B", "A")
    assert (night.calls, night.champion) == (["AB"], None)
    corrections.set_result(final.pk, night.td, Outcome(night.entry("A")), "Right the first time")
    assert (night.calls, night.champion) == ([], "A")


def test_a_wrongly_recorded_no_show_is_let_back_in(time, event):
    night = event("ABCD", venue="upcard")
    play.sit_down(night.match("A", "D").table_id, named("A"))
    night.play("BC")
    pass_time(time, 600, [named("A")])
    assert night.entry("D").withdrawn
    night.beats("D", "A", ending=Ending.FORFEIT)
    assert (night.calls, night.entry("D").withdrawn) == (["BD"], False)


def test_a_match_can_be_played_again(event):
    night = event("ABCD", venue="upcard")
    first = night.beats("A", "D")
    corrections.set_result(first.pk, night.td, None, "Wrong options")
    assert (night.calls, night.results.count()) == (["AD", "BC"], 0)
    assert fresh(first).table != first.table


def test_a_swiss_keeps_later_pairings_but_its_play_off_follows_the_standings(event):
    night = event("ABCD", "swiss", top_cut=2)
    night.beats("A", "C", (100, 50))
    night.beats("B", "D", (100, 90))
    night.beats("B", "D", (100, 80))
    assert night.calls == ["AB", "CD"]
    night.beats("A", "B", (100, 50))
    night.beats("C", "D", (100, 95))
    final = night.match("A", "B")
    assert final.round_title == "Final"
    with pytest.raises(Dependents):
        night.beats("C", "D", (100, 0))
    night.beats("C", "D", (100, 0), void=[final.pk])
    assert night.calls == ["AC"]


def test_two_staff_at_once_give_one_outcome_and_the_other_is_told(event, tess):
    night = event("ABCD")
    match, other_td = night.match("A", "D"), member("Uma", role=Role.TD)

    def enter(staff, winner):
        outcome = Outcome(night.entry(winner))
        return lambda: corrections.set_result(match.pk, staff, outcome, "", seen=match.revision)

    (refusal,) = filter(None, together(enter(tess, "A"), enter(other_td, "D")))
    result = match.results.get()
    assert f"It now stands that {result.winner} beat" in str(refusal)
    assert f"by the word of {result.said_by}" in str(refusal)


def test_staff_neither_enter_nor_void_their_own_match(event):
    night = event(["A", "Tess", "C", "D"])
    with pytest.raises(Refusal, match="never rule on their own match"):
        night.beats("Tess", "C")
    night.play("AD")
    night.td, tess = member("Uma", role=Role.TD), night.td
    night.beats("Tess", "C")
    night.td = tess
    with pytest.raises(Refusal, match="a match of your own"):
        night.beats("D", "A", void=[night.match("A", "Tess").pk])


def test_the_log_says_who_changed_what_and_why(night, tess):
    night.beats("B", "A", (101, 99))
    action = Action.objects.get(verb="corrected")
    assert (action.actor, action.detail) == (
        tess,
        "B beat A by 101 to 99 (was: A beat B). Reason: I saw it",
    )


def test_voiding_a_match_forgives_the_no_show_in_it(event):
    night = event("ABCD")
    night.play("AD", "BC")
    final = night.beats("A", "B", ending=Ending.NO_SHOW)
    night.beats("D", "A", void=[final.pk])
    assert (night.calls, night.champion) == (["BD"], None)


def test_correcting_a_no_show_takes_back_the_walkover_that_it_caused(event):
    night = event("ABCD", DOUBLE)
    night.beats("A", "D", ending=Ending.NO_SHOW)
    night.play("BC")
    assert night.calls == ["AB"]
    night.beats("A", "D", (100, 50))
    assert night.calls == ["AB", "CD"]


def test_a_correction_does_not_bring_back_a_player_who_was_removed(event, tess):
    night = event("ABCD", DOUBLE)
    night.beats("A", "D", ending=Ending.NO_SHOW)
    removing.remove(night.pk, tess, [night.entry("D").pk], "Conduct")
    night.beats("A", "D", (100, 50))
    assert night.entry("D").withdrawn


def test_calling_an_old_loss_a_no_show_withdraws_nobody_who_has_played_since(event):
    night = event("ABCD", "swiss", swiss_rounds=3)
    night.play("CA", "BD")
    night.favourites_win(rounds=1)
    night.beats("C", "A", ending=Ending.NO_SHOW)
    assert not night.entry("A").withdrawn


def test_two_no_shows_entered_together_are_both_withdrawn(event, tess):
    night = event("ABCD", "swiss")
    corrections.set_result(night.match("A", "C").pk, tess, Outcome(None, Ending.NO_SHOW), "")
    night.play("BD")
    assert night.calls == ["BD"]


def test_a_swiss_until_one_is_unbeaten_plays_on_if_a_correction_leaves_two(event):
    night = event("ABCDEF", "swiss", until_unbeaten=True)
    night.play("AD", "BE", "CF")
    leaders, mistyped, others = sorted(night.calls, key=lambda pair: len(set(pair) & set("DEF")))
    night.play(leaders, mistyped[::-1], others)
    assert night.champion == leaders[0]
    night.beats(*mistyped)
    assert (night.champion, "".join(sorted(leaders[0] + mistyped[0])) in night.calls) == (
        None,
        True,
    )
