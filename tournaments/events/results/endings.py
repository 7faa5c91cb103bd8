"""From a table's end to the match's result: wait for the report, or collect it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from gin import Refusal
from tournaments.audit import log
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import clock
from tournaments.events import refresh
from tournaments.events.models import Match, MatchState, Source, Tournament
from tournaments.events.results import claims, storing
from tournaments.events.rounds import progress
from tournaments.players.models import Player
from tournaments.tables.models import Ending, Table, TableState

_AGAINST_A_PLAYER = (Ending.DQ, Ending.NO_SHOW, Ending.TIMEOUT, Ending.BOOTS, Ending.DOUBLE_FORFEIT)


@contextmanager
def locked_match(match_id: int) -> Iterator[Match]:
    """A match under its tournament's lock, with what was due settled even if the work refuses."""
    refusal = None
    with transaction.atomic():
        Tournament.locked(
            Match.objects.values_list("stage__tournament", flat=True).get(pk=match_id)
        )
        match = Match.objects.in_full().get(pk=match_id)
        if match.state == MatchState.HELD:
            if match.held_until and match.held_until <= match.tournament.now():
                progress.release(match)
        elif match.table is None:
            claims.settle(match)
        elif match.state == MatchState.CALLED and match.table.is_over:
            _table_ended(match)
        elif due(clock.now()).filter(pk=match_id, state=MatchState.ENDED).exists():
            why = "No ruling came, so it stands." if match.disputed_by else "No report came."
            accept(match, Source.COLLECTED, None, f"Collected from the table. {why}")
        try:
            with transaction.atomic():
                yield match
        except Refusal as refused:
            refusal = refused
    if refusal:
        raise refusal


def settle(match_id: int) -> None:
    with locked_match(match_id):
        pass


def due(now: datetime) -> QuerySet[Match]:
    """Those whose report is overdue, and any whose table's signal was dropped by a crash."""
    overdue = Q(collect_at__lte=now) & (Q(held_until=None) | Q(held_until__lte=now))
    overdue &= Q(stage__tournament__paused_at=None)
    return Match.objects.filter(overdue | Q(state=MatchState.CALLED, table__state=TableState.OVER))


def reminders_due(now: datetime) -> QuerySet[Match]:
    """Matches played elsewhere with a reminder to send, or a boot timer that has run out."""
    running = Match.objects.filter(stage__tournament__paused_at=None)
    return running.filter(Q(remind_at__lte=now) | Q(missing_until__lte=now))


def holds_due(now: datetime) -> QuerySet[Match]:
    running = Match.objects.filter(stage__tournament__paused_at=None)
    return running.filter(state=MatchState.HELD, held_until__lte=now)


def check_awaits_report(match: Match) -> None:
    if match.state in (MatchState.HELD, MatchState.DONE):
        raise Refusal("That match has its result already.")
    if match.state != MatchState.ENDED:
        raise Refusal("That match is not over yet, so it has no result.")


def accept(
    match: Match, source: Source, said_by: Player | None, note: str, held: bool = False
) -> None:
    """Make the table's outcome the match's result, and post it."""
    assert match.table is not None
    ending = Ending(match.table.ending)
    if match.table.winner is None:
        winner, heading = None, f"Double forfeit: {match}"
    else:
        winner = match.as_played()[0]
        heading = f"{'Report' if source is Source.REPORTED else 'Result'}: {report_line(match)}"
        how = (
            "{}–{}".format(*winner_first_score(match)) if ending is Ending.PLAYED else ending.label
        )
        note = f"{how}. {note}"
    result = storing.count_from_table(match, winner, ending, source, said_by)
    (storing.hold if held else storing.close)(match, result)
    lines.announce(Kind.REPORT, heading, note, about=match.player_ids)
    progress.advance_from(match)


def report_line(match: Match) -> str:
    return "{}/{}".format(*match.as_played())


def winner_first_score(match: Match) -> tuple[int, int]:
    assert match.table is not None
    first, second = match.table.seats.values_list("score", flat=True)
    return (second, first) if match.table.winner else (first, second)


def _table_ended(match: Match) -> None:
    table = match.table
    assert table is not None
    if table.ending not in (Ending.PLAYED, Ending.CONCEDED):
        winner = None if table.winner is None else match.as_played()[0]
        after = storing.Outcome(winner, Ending(table.ending)).in_words(match)
        log.record(None, table.ending, match, str(match), before="No result", after=after)
    if table.ending in _AGAINST_A_PLAYER:
        _rule_automatically(match, table)
        return

    nonwinner = match.as_played()[1]
    if nonwinner.withdrawn:
        accept(match, Source.AUTOMATIC, None, f"{nonwinner} has withdrawn.")
    elif nonwinner.player.is_house:
        accept(match, Source.REPORTED, nonwinner.player, f"Reported by {nonwinner}.")
    else:
        match.state = MatchState.ENDED
        wait = timedelta(seconds=match.tournament.report_seconds)
        match.collect_at = match.tournament.now() + wait
        storing.save(match)
        refresh.tournament_changed(match.tournament)


def _rule_automatically(match: Match, table: Table) -> None:
    absent = [match.entries[seat.number] for seat in table.seats.filter(seated=False)]
    for entry in absent:
        storing.withdraw_absent(match, entry)
    # A no-show holds nothing, or everyone would wait for them twice.
    may_appeal = [
        str(entry)
        for seat, entry in enumerate(match.entries)
        if seat != table.winner and not (entry.withdrawn or entry.player.is_house)
    ]
    if may_appeal:
        note = f"{' and '.join(may_appeal)} may appeal."
    elif table.winner is None:
        note = "It is a loss for both."
    else:
        note = f"{absent[0]} is withdrawn." if absent else "From the table."
    accept(match, Source.AUTOMATIC, None, note, held=bool(may_appeal))
