"""Changing who meets whom, before the matches concerned have begun."""

from django.db import transaction

from gin import Refusal
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events import staff_log
from tournaments.events.formats import SWISS
from tournaments.events.formats.knockout import Pairing, Part
from tournaments.events.models import Entry, Match, MatchState, Tournament
from tournaments.events.rounds import calls, dependents, progress, stages
from tournaments.events.rounds.bracket import Bracket
from tournaments.events.rounds.pool import Pool
from tournaments.events.rounds.running import under_way
from tournaments.players.models import Player

_OWN_PAIRING = "Staff never change their own pairing. Ask another TD."


@transaction.atomic
def swap(tournament_id: int, staff: Player, one: Entry, other: Entry, reason: str = "") -> None:
    tournament = under_way(tournament_id)
    if one == other:
        raise Refusal("Choose two different players.")
    sheet = stages.current_sheet(tournament)
    before = _pairings(tournament)
    if isinstance(sheet, Bracket):
        _swap_slots(sheet, staff, one, other)
    else:
        _swap_players(sheet, staff, one, other)
    did = f"{one} and {other} have changed places"
    lines.announce(Kind.NOTICE, "Swapped:", f"{did} in {tournament}.")
    progress.advance(tournament)
    _log(staff, "swapped", tournament, did, reason, before)


@transaction.atomic
def pair_again(tournament_id: int, staff: Player, reason: str = "") -> None:
    """Draw a Swiss round afresh, as after a corrected result or a late entry."""
    tournament = under_way(tournament_id)
    pool = stages.current_sheet(tournament)
    if not isinstance(pool, Pool):
        raise Refusal("Only a Swiss round can be paired again.")
    matches = _this_round(pool)
    before = _pairings(tournament)
    _take_back(matches, staff)
    pool.stage.matches.filter(round=pool.last_round).update(state=MatchState.VOID)
    did = f"Round {pool.last_round}"
    progress.advance(tournament)
    _log(staff, "paired-again", tournament, did, reason, before)


def _pairings(tournament: Tournament) -> set[tuple[int, str]]:
    """Each with its round, since two players may meet twice."""
    matches = Match.objects.in_full().filter(stage=tournament.stages.latest("number"))
    current = matches.exclude(state=MatchState.VOID)
    return {(match.round, str(match)) for match in current if match.entries}


def _log(
    staff: Player, verb: str, tournament: Tournament, did: str, why: str, was: set[tuple[int, str]]
) -> None:
    now = _pairings(tournament)
    before, after = (
        "; ".join(players for _, players in sorted(differing)) or "The same pairings"
        for differing in (was - now, now - was)
    )
    staff_log.record(staff, verb, tournament, did, why=why, before=before, after=after)


def _swap_players(pool: Pool, staff: Player, one: Entry, other: Entry) -> None:
    match_of = {entry: match for match in _this_round(pool) for entry in match.entries}
    for entry in (one, other):
        if entry not in match_of:
            raise Refusal(f"{entry} is not paired in round {pool.last_round}.")
    if match_of[one] == match_of[other]:
        raise Refusal(f"{one} and {other} are playing each other, so a swap would change nothing.")
    _take_back([match_of[one], match_of[other]], staff)
    for leaving, coming in ((one, other), (other, one)):
        match = match_of[leaving]
        setattr(match, "first" if match.first == leaving else "second", coming)
        match.save(update_fields=["first", "second"])


def _this_round(pool: Pool) -> list[Match]:
    if pool.stage.format != SWISS:
        raise Refusal("In a round robin everyone meets everyone, so its pairings are fixed.")
    last = pool.last_round
    return [match for match in pool.matches.values() if match.round == last]


def _take_back(matches: list[Match], staff: Player) -> None:
    _check_may_change(matches, staff)
    for match in matches:
        calls.take_back(match)


def _check_may_change(matches: list[Match], staff: Player) -> None:
    for match in matches:
        if staff.pk in match.player_ids:
            raise Refusal(_OWN_PAIRING)
        if calls.has_begun(match):
            raise Refusal(f"{match} has begun, so its players cannot change.")


def _swap_slots(bracket: Bracket, staff: Player, one: Entry, other: Entry) -> None:
    (first, first_side), (second, second_side) = _places_in_one_round(bracket, one, other)
    if first == second:
        raise Refusal(f"{one} and {other} are playing each other, so a swap would change nothing.")
    _check_may_change([bracket.matches[first.number], bracket.matches[second.number]], staff)
    bracket.stage.swaps.append([first.number, first_side, second.number, second_side])
    bracket.stage.save(update_fields=["swaps"])
    affected = Bracket(bracket.tournament).outdated()
    _check_may_change(affected, staff)
    # Elsewhere the TD can see that a called match has not begun, which Upcard cannot.
    called = [match.pk for match in affected if match.state == MatchState.CALLED]
    dependents.take_back_outdated(bracket.tournament, void=called)


def _places_in_one_round(
    bracket: Bracket, one: Entry, other: Entry
) -> tuple[tuple[Pairing, int], tuple[Pairing, int]]:
    """The latest round that both have reached by the same kind of slot, as matches and sides."""

    def places(entry: Entry) -> dict[tuple[int, Part, type], tuple[Pairing, int]]:
        return {
            (pairing.round, pairing.part, type(slot)): (pairing, side)
            for pairing in bracket.pairings
            for side, slot in enumerate(pairing.slots)
            if bracket.occupant(slot) == entry
        }

    mine, theirs = places(one), places(other)
    shared = [key for key in mine if key in theirs]
    if not shared:
        raise Refusal(f"{one} and {other} are not in the same round, so they cannot be swapped.")
    return mine[shared[-1]], theirs[shared[-1]]
