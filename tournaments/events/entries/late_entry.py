"""Joining after the start, where the format has room. The caller holds the tournament's lock."""

from django.db.models import Max

from gin import Refusal
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events.formats import SWISS
from tournaments.events.formats.knockout import Seed
from tournaments.events.models import MOST_PLAYERS, Entry, Match, Tournament
from tournaments.events.rounds import dependents, progress, stages
from tournaments.events.rounds.bracket import Bracket
from tournaments.players.models import Player


def admit(tournament: Tournament, player: Player) -> Entry:
    places = tournament.cap or MOST_PLAYERS
    if tournament.entries.filter(withdrawn=False).count() >= places:
        raise Refusal(f"{tournament} is full: it takes at most {places:,} players.")
    sheet = stages.current_sheet(tournament)
    if sheet.stage.number > 1:
        raise Refusal(f"The play-off of {tournament} has begun, so it is too late to join.")
    seed = _free_bye(sheet) if isinstance(sheet, Bracket) else _last_seed(tournament) + 1
    entry = tournament.entries.create(player=player, seed=seed, checked_in=True)
    lines.announce(Kind.NOTICE, "Late entry:", f"{player} has joined {tournament}.")
    if isinstance(sheet, Bracket):
        dependents.take_back_outdated(tournament, void=())
    progress.advance(tournament)
    return entry


def _last_seed(tournament: Tournament) -> int:
    stage = tournament.stages.get()
    if stage.format != SWISS:
        raise Refusal("A round robin is drawn whole at the start, so it is too late to join.")
    if not tournament.until_unbeaten and stage.matches.filter(round=stage.rounds).exists():
        raise Refusal(f"The last round of {tournament} is paired, so it is too late to join.")
    last: int = tournament.entries.aggregate(last=Max("seed"))["last"]
    return last


def _free_bye(bracket: Bracket) -> int:
    """The best empty seed such that nothing which followed from its bye has begun."""
    byes = sorted(
        (slot.number, pairing.number)
        for pairing in bracket.pairings
        for slot in pairing.slots
        if isinstance(slot, Seed) and bracket.occupant(slot) is None
    )
    for seed, number in byes:
        if not any(map(dependents.may_have_begun, _built_on(bracket, number))):
            return seed
    raise Refusal(f"{bracket.tournament} has no bye left to fill, so it is too late to join.")


def _built_on(bracket: Bracket, number: int) -> list[Match]:
    numbers = {number}
    for pairing in bracket.pairings[number:]:
        if any(not isinstance(slot, Seed) and slot.match in numbers for slot in pairing.slots):
            numbers.add(pairing.number)
    return [bracket.matches[each] for each in sorted(numbers)]
