"""Staff enter a result, or change one. Only the matches that depended on the old one are voided."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db.models import Q

from gin import Refusal
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events import staff_log, telling
from tournaments.events.models import (
    OPEN,
    Entry,
    Match,
    MatchState,
    Result,
    Source,
    Tournament,
    TournamentState,
)
from tournaments.events.results import endings, storing
from tournaments.events.results.storing import Outcome
from tournaments.events.rounds import calls, progress, stages
from tournaments.events.rounds.bracket import Bracket
from tournaments.events.rounds.pool import Pool
from tournaments.players.models import Player
from tournaments.tables.models import Ending, Table


class Dependents(Refusal):
    """Nothing was changed, because other matches rest on what would have been."""

    def __init__(self, voided: list[Match], re_paired: list[Match]) -> None:
        named = ", ".join(f"{match} ({match.round_title})" for match in voided or re_paired)
        super().__init__(f"These matches depend on it: {named}.")
        self.voided = voided
        """Begun or finished, so confirming throws their play away."""
        self.re_paired = re_paired
        """Not begun. Only their players change."""


@contextmanager
def staff_match(match_id: int, staff: Player, seen: int | None = None) -> Iterator[Match]:
    """A locked match that this person may act on. `seen` is the revision that they looked at."""
    with endings.locked_match(match_id) as match:
        if staff.pk in match.player_ids:
            raise Refusal(
                "Staff never rule on their own match, or change its clock. Ask another TD."
            )
        if match.tournament.state == TournamentState.CANCELLED:
            raise Refusal(f"{match.tournament} has been cancelled.")
        if seen is not None and seen != match.revision:
            raise Refusal(f"Nothing was done, because that match had just changed. {_news(match)}")
        yield match


def set_result(
    match_id: int,
    staff: Player,
    outcome: Outcome | None,
    reason: str,
    *,
    seen: int | None = None,
    void: Collection[int] | None = (),
    resume: Table | None = None,
    is_ruling: bool = False,
) -> list[Match]:
    """With no outcome, the match is played again: from the start, or from where `resume` ended.

    `void` has the ids of the begun matches that may be voided, and those that were are returned.
    None asks for a preview: any dependent match at all raises `Dependents`.
    """
    with staff_match(match_id, staff, seen) as match:
        _check(match, staff, outcome)
        tournament, was_done = match.tournament, match.state == MatchState.DONE
        before = match.results.filter(superseded_at=None).first()
        was = storing.outcome_of(match, before).in_words(match) if before else ""
        again = f"{match} is to be {'resumed' if resume else 'played again'}"
        what = outcome.in_words(match) if outcome else again
        if not is_ruling:
            change = f"{what} (was: {was})" if was else what
            detail = staff_log.because(change, reason)
            verb = "corrected" if was_done else "entered-result"
            staff_log.record(staff, verb, match, detail, before=was or "No result", after=what)
            if before or outcome is None:
                title = f"{staff} has {'corrected' if outcome else 'restarted'} your match"
                # Not the reason, which staff wrote for the log.
                telling.corrected(match, title, f"{change}.")

        _update_withdrawals(match, before, outcome)
        if outcome is None:
            calls.take_back(match)
            match.resumes = resume
            match.save(update_fields=["resumes"])
            lines.announce(Kind.NOTICE, "Again:", f"{what}, says {staff}.", about=match.player_ids)
        else:
            _store(match, staff, outcome, reason, is_ruling)
        voided = _mend_what_followed(match, staff, void) if was_done else []
        _go_on(tournament)
    return voided


def take_back_outdated(
    tournament: Tournament, void: Collection[int] | None, staff: Player | None = None
) -> list[Match]:
    """After a change to a knockout's seeds or results. Returns the begun matches that it voided.

    It may raise once the change has been stored, so the caller's transaction must roll back.
    """
    bracket = stages.current_sheet(tournament)
    outdated = bracket.outdated() if isinstance(bracket, Bracket) else []
    begun = [match for match in outdated if needs_confirming(match)]
    if staff and any(staff.pk in match.player_ids for match in begun):
        raise Refusal("That would void a match of your own. Ask another TD.")
    if staff and not staff.is_admin and any(match.is_final for match in begun):
        raise Refusal("That would void a match on which an admin has ruled. Ask an admin.")
    waiting = [match for match in outdated if match.entries and match not in begun]
    if (begun or waiting) if void is None else any(match.pk not in void for match in begun):
        raise Dependents(begun, waiting)
    for match in begun:
        words = f"{match} no longer counts, because what led to it has been changed."
        telling.corrected(match, "Your match has been voided", words)
    for match in outdated:
        if match.state != MatchState.WAITING:
            calls.take_back(match)
    return begun


def needs_confirming(match: Match) -> bool:
    """Elsewhere, Upcard cannot know that a called match has not begun."""
    return calls.has_begun(match) or (match.state == MatchState.CALLED and match.table is None)


def _check(match: Match, staff: Player, outcome: Outcome | None) -> None:
    # In a pool, a match that is to be played again waits for its players' other matches.
    is_to_come = match.state == MatchState.WAITING and not match.results.exists()
    if len(match.entries) < 2 or is_to_come or match.state == MatchState.VOID:
        raise Refusal("That match does not have two players ready, so it can have no result.")
    if match.tournament.certified_at:
        raise Refusal(f"{match.tournament} is certified. An admin must reopen it first.")
    if match.is_final and not staff.is_admin:
        raise Refusal("An admin has ruled on that match, and their ruling is final.")
    if outcome:
        outcome.check(match)
    elif match.stage.is_pool and match.tournament.stages.count() > 1:
        raise Refusal("The play-off has begun, so that match can be corrected but not replayed.")


def _store(match: Match, staff: Player, outcome: Outcome, reason: str, is_ruling: bool) -> None:
    word = "Ruling" if is_ruling else "Correction" if match.state == MatchState.DONE else "Result"
    seat = match.entries.index(outcome.winner) if outcome.winner else None
    calls.stop_table(match, seat, outcome.ending if outcome.winner else Ending.DOUBLE_FORFEIT)
    storing.close(match, storing.count(match, outcome, Source.RULED, staff, reason, is_ruling))
    text = f"{outcome.in_words(match)}. Entered by {staff}."
    lines.announce(Kind.REPORT, f"{word}: {outcome.line(match)}", text, about=match.player_ids)


def _mend_what_followed(match: Match, staff: Player, void: Collection[int] | None) -> list[Match]:
    _requalify(match)
    voided = take_back_outdated(match.tournament, void, staff)
    for each in voided:
        old = each.results.last()
        was = storing.outcome_of(each, old).in_words(each) if old else "Being played"
        detail = f"{each}. It depended on {match}."
        staff_log.record(staff, "voided", each, detail, before=was, after="Void")
    return voided


def _update_withdrawals(match: Match, before: Result | None, outcome: Outcome | None) -> None:
    """A no-show is withdrawn, and one who turns out not to have been a no-show is let back."""
    still_absent = outcome and outcome.winner is None and outcome.ending != Ending.NO_SHOW
    if not still_absent:
        storing.forgive_absence(match)
    if outcome and outcome.ending == Ending.NO_SHOW:
        for entry in match.entries:
            # In a knockout, whoever loses a win loses the matches that it led to as well.
            loses_what_followed = (
                before and before.winner_id == entry.pk and not match.stage.is_pool
            )
            if entry != outcome.winner and (
                loses_what_followed or not _has_played_on(match, entry)
            ):
                storing.withdraw_absent(match, entry)


def _has_played_on(match: Match, entry: Entry) -> bool:
    """Then they are plainly here, whatever happened in this match."""
    others = Match.objects.of(entry.player).filter(stage__tournament=match.tournament)
    later = Q(stage__gt=match.stage_id) | Q(stage=match.stage, round__gt=match.round)
    is_on = others.filter(state__in=OPEN).exclude(pk=match.pk).exists()
    return is_on or match.stage.is_over or any(map(calls.has_begun, others.filter(later)))


def _requalify(match: Match) -> None:
    """A pool's corrected standings may send other players, or other seeds, to its play-off."""
    play_off = match.tournament.stages.filter(number=match.stage.number + 1).first()
    if play_off is None:
        return
    had = play_off.qualifiers
    earned = Pool(match.tournament, match.stage).qualifiers(len(had), had)
    play_off.qualifiers = [entry.pk for entry in earned]
    play_off.save(update_fields=["qualifiers"])


def _go_on(tournament: Tournament) -> None:
    """A finished tournament opens again for as long as the correction leaves matches to play."""
    tournament.state = TournamentState.RUNNING
    if tournament.until_unbeaten and tournament.stages.count() == 1:
        # There may now be two who are unbeaten.
        tournament.stages.update(is_over=False)
    progress.advance(tournament)
    if tournament.state == TournamentState.RUNNING:
        tournament.ended_at = tournament.champion = None
        tournament.save(update_fields=["state", "ended_at", "champion"])


def _news(match: Match) -> str:
    result = match.results.filter(superseded_at=None).select_related("said_by").first()
    if result and len(match.entries) == 2:
        source = f", by the word of {result.said_by}" if result.said_by else ""
        return f"It now stands that {storing.outcome_of(match, result).in_words(match)}{source}."
    latest = staff_log.of_match(match).first()
    if latest and latest.actor_id not in match.player_ids:
        return f"The latest, from {latest.actor or 'Upcard'}: {latest.detail}"
    return "Check it, and try again."
