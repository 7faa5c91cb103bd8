"""The order in which a field is seeded. The caller holds the tournament's lock."""

from tournaments.events.models import Entry, Seeding, Tournament
from tournaments.toolkit import bulk, chance


def in_the_tds_order(tournament: Tournament) -> list[Entry]:
    """Those whom the TD has not placed come last, in the order that they joined."""
    entries = tournament.entries.select_related("player")
    return sorted(entries, key=lambda entry: (entry.seed is None, entry.seed, entry.pk))


def seed(tournament: Tournament) -> list[Entry]:
    entries = in_the_tds_order(tournament)
    if tournament.seeding != Seeding.HAND:
        chance.source().shuffle(entries)
    if tournament.seeding == Seeding.RATING:
        # The draw above settles equal ratings, and the order of those who have none.
        entries.sort(key=_by_rating)
    number(tournament, entries)
    return entries


def number(tournament: Tournament, entries: list[Entry]) -> None:
    # Cleared first, because no two entries may share a seed even for a moment.
    tournament.entries.update(seed=None)
    for place, entry in enumerate(entries, start=1):
        entry.seed = place
    bulk.update(Entry, ["seed"], ((entry.seed, entry.pk) for entry in entries))


def _by_rating(entry: Entry) -> tuple[bool, int]:
    rating = entry.player.rating_now
    return rating is None, -(rating or 0)
