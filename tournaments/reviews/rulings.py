"""Staff decide a case: uphold it, resume the match, or award it."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass

from gin import Refusal
from tournaments.events import staff_log
from tournaments.events.models import Entry, Match, MatchState
from tournaments.events.results import corrections, disputes, storing
from tournaments.events.results.storing import Outcome
from tournaments.events.rounds import progress
from tournaments.players.models import Player
from tournaments.reviews import cases
from tournaments.reviews.models import Case, CaseKind, Decision
from tournaments.tables.models import Ending
from tournaments.tables.staff import resuming

_ANY_MATCH = range(2**63)
_WHAT: dict[str, str] = {CaseKind.DQ: "the DQ", CaseKind.FORFEIT: "the forfeit"}


@dataclass(frozen=True)
class Option:
    key: str
    decision: Decision
    label: str
    effect: str
    outcome: Outcome | None


@dataclass(frozen=True)
class Applied:
    voided: list[Match]
    mark: str
    """The same for a preview and a ruling only if nothing that matters changed between them."""


def why_not(case: Case, staff: Player) -> str:
    if not staff.is_staff:
        return "Only a TD or an admin can rule."
    if case.party_of(staff):
        return "Staff never rule on their own match."
    if case.is_overtaken:
        return "Its match has since been voided or has had a later case, so it needs no ruling."
    latest = case.rulings.select_related("by").last()
    if latest and (latest.is_final or not staff.is_admin):
        rest = "That is final." if latest.is_final else "Only an admin can reverse that."
        return f"{latest.by} has ruled on this case: {latest.effect}. {rest}"
    if case.is_for_an_admin and not staff.is_admin:
        return "Staff gave this result, so only an admin can rule on it."
    return ""


def options(case: Case) -> list[Option]:
    match, original = case.match, cases.outcome_of(case)
    label = f"Uphold {_WHAT.get(case.kind, 'the result')}"
    found = [Option("uphold", Decision.UPHOLD, label, original.in_words(match), original)]
    if case.was_resumed:
        effect = "the resumed match counts"
        found.append(Option("resume", Decision.RESUME, "Keep the resumed match", effect, None))
    elif case.kind != CaseKind.DISPUTE:
        # Staff may have given a DQ in a match that was played to its end.
        with suppress(Refusal):
            effect = resuming.in_words(case.table) if case.table else "the match is called again"
            found.append(Option("resume", Decision.RESUME, "Overturn and resume", effect, None))
    for seat, entry in enumerate(match.entries):
        if entry != original.winner:
            outcome, label = _awarded_to(case, entry), f"Award it to {entry}"
            effect = outcome.in_words(match)
            found.append(Option(f"award-{seat}", Decision.AWARD, label, effect, outcome))
    return found


def rule(case_id: int, staff: Player, key: str, reason: str, mark: str | None = None) -> None:
    """`mark` is that of the preview on which the ruling was made."""
    with cases.locked(case_id) as case:
        if mark not in (None, apply(case, staff, key, reason).mark):
            raise Refusal(
                "Nothing was done, because the case or the bracket has changed since you looked. "
                "This is how it stands now."
            )


def apply(case: Case, staff: Player, key: str, reason: str) -> Applied:
    """The caller holds the lock, and rolls back if this refuses."""
    if refusal := why_not(case, staff):
        raise Refusal(refusal)
    option = next((each for each in options(case) if each.key == key), None)
    if option is None:
        raise Refusal("That is not a ruling that this case can have.")
    if not reason.strip():
        raise Refusal("Give a reason. Both players are shown it.")
    match, latest = case.match, case.rulings.last()
    seen = case.revision, match.revision, match.tournament.champion_id
    standing = match.results.filter(superseded_at=None).first()
    now = storing.outcome_of(match, standing) if standing else None
    voided = _carry_out(case, staff, option, reason, now)

    case.refresh_from_db(fields=["revision"])
    cases.note_ruling(case, staff, option.decision, option.effect, reason)
    is_reversal = latest and latest.decision != option.decision
    verb = "reversed" if is_reversal else option.decision.label.lower()
    before = now.in_words(match) if now else latest.effect if latest else case.summary
    detail = staff_log.because(f"{case}, {case.title}", reason)
    staff_log.record(staff, verb, match, detail, before=before, after=option.effect)
    facts = repr((seen, sorted((each.pk, each.revision) for each in voided)))
    return Applied(voided, hashlib.blake2s(facts.encode(), digest_size=8).hexdigest())


def _carry_out(
    case: Case, staff: Player, option: Option, reason: str, now: Outcome | None
) -> list[Match]:
    """Returns the later matches that it voided."""
    match, resume = case.match, None
    if option.outcome is None:
        if case.was_resumed:
            return []
        for entry in match.entries:
            if entry.withdrawn and entry.absent_from_id != match.pk:
                raise Refusal(f"{entry} has left the tournament, so the match cannot be resumed.")
        resume = case.table
    elif now == option.outcome and not case.was_resumed:
        if match.state == MatchState.HELD:
            progress.release(match)
        return []
    return corrections.set_result(
        match.pk, staff, option.outcome, reason, void=_ANY_MATCH, resume=resume, is_ruling=True
    )


def _awarded_to(case: Case, winner: Entry) -> Outcome:
    if case.winner is not None:
        return disputes.awarded_to(case.match, winner)
    # Clearing one player of a double forfeit leaves the other's forfeit as it was.
    was_absent = case.match.opponent_of(winner).absent_from_id == case.match_id
    return Outcome(winner, Ending.NO_SHOW if was_absent else Ending.FORFEIT)
