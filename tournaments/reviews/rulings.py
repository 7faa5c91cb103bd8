"""Staff decide a case: uphold it, resume the match, or award it."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass

from gin import Refusal
from tournaments.events import corrections, disputes, progress, results, staff_log
from tournaments.events.models import Match, MatchState
from tournaments.events.results import Outcome
from tournaments.players.models import Player
from tournaments.reviews import cases
from tournaments.reviews.models import Case, CaseKind, Decision
from tournaments.tables import resuming

_ANY_MATCH = range(2**63)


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
    return ""


def options(case: Case) -> list[Option]:
    match, original = case.match, cases.outcome_of(case)
    what = {CaseKind.DQ: "the DQ", CaseKind.FORFEIT: "the forfeit"}.get(
        CaseKind(case.kind), "the result"
    )
    found = [
        Option("uphold", Decision.UPHOLD, f"Uphold {what}", original.in_words(match), original)
    ]
    if case.kind != CaseKind.DISPUTE:
        # Staff may have given a DQ in a match that was played to its end.
        with suppress(Refusal):
            effect = resuming.in_words(case.table) if case.table else "the match is called again"
            found.append(Option("resume", Decision.RESUME, "Overturn and resume", effect, None))
    for seat, entry in enumerate(match.entries):
        if entry != original.winner:
            outcome = disputes.awarded_to(match, entry)
            label = f"Award it to {entry}"
            found.append(
                Option(f"award-{seat}", Decision.AWARD, label, outcome.in_words(match), outcome)
            )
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
    match, seen = case.match, (case.revision, case.match.revision)
    standing = match.results.filter(superseded_at=None).first()
    now = results.outcome_of(match, standing) if standing else None
    latest = case.rulings.last()

    voided: list[Match] = []
    if now and option.outcome and now.winner == option.outcome.winner and not case.was_resumed:
        if match.state == MatchState.HELD:
            progress.release(match)
    elif not (option.decision is Decision.RESUME and case.was_resumed):
        resume = case.table if option.decision is Decision.RESUME else None
        voided = corrections.set_result(
            match.pk, staff, option.outcome, reason, void=_ANY_MATCH, resume=resume, is_ruling=True
        )

    case.refresh_from_db(fields=["revision"])
    cases.note_ruling(case, staff, option.decision, option.effect, reason)
    is_reversal = latest and latest.decision != option.decision
    verb = "reversed" if is_reversal else option.decision.label.lower()
    before = now.in_words(match) if now else latest.effect if latest else case.summary
    detail = staff_log.because(f"{case}, {case.title}", reason)
    staff_log.record(staff, verb, match, detail, before=before, after=option.effect)
    facts = repr((seen, sorted(each.pk for each in voided)))
    return Applied(voided, hashlib.blake2s(facts.encode(), digest_size=8).hexdigest())
