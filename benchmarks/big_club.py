"""Ten years of a club of 10,000, written straight into a new database. Django must be set up."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import models, transaction

from tournaments.club import clock
from tournaments.events.models import Entry, Match, Result, Stage, Tournament
from tournaments.lobby.founding import found_club
from tournaments.players.models import Player
from tournaments.rulesets import themes
from tournaments.tables.models import Hand, Seat, Table
from tournaments.toolkit import bulk

MEMBERS, RESULTS, YEARS = 10_000, 200_000, 10
FIELD = 16
EVENTS = -(-RESULTS // (FIELD - 1))
KEEN_MEMBER, KEEN_ONE_IN = 2, 10
"""This member enters one event in so many, and all their matches have tables and hands."""
_SEEDS = (1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11)
_HANDS = ("knock", "knock", "gin", "undercut", "dead", "knock", "gin", "knock")

Rows = dict[type[models.Model], list[dict[str, Any]]]


@transaction.atomic
def build() -> Player:
    """Returns its admin."""
    chance, admin = random.Random(6), found_club("Big Club", "America/New_York", "Admin", None)
    no_password = make_password(None)
    members = [
        {"name": f"Member {n}", "name_key": f"member {n}", "full_name": f"Made Up {n}"}
        | {"password": no_password, "rating": chance.choice([None, chance.randint(1200, 1900)])}
        for n in range(2, MEMBERS + 1)
    ]
    _insert(Player, members)
    rows: Rows = {each: [] for each in (Tournament, Stage, Entry, Table, Seat, Hand, Match, Result)}
    rulesets = [theme.to_data() for theme in themes.all_themes().values()]
    now = clock.wall()
    for number in range(1, EVENTS + 1):
        field = chance.sample(range(KEEN_MEMBER + 1, MEMBERS + 1), FIELD)
        if number % KEEN_ONE_IN == 0:
            field[0] = KEEN_MEMBER
        start = now - timedelta(days=365 * YEARS) * (1 - number / EVENTS) - timedelta(hours=5)
        _play(rows, chance, number, field, start, chance.choice(rulesets))
    for model, each in rows.items():
        _insert(model, each)
    return admin


def _play(
    rows: Rows, chance: random.Random, number: int, field: list[int], start: datetime, rules: Any
) -> None:
    players = dict(enumerate(field, start=len(rows[Entry]) + 1))
    rows[Stage].append({"id": number, "tournament": number, "rounds": 4})
    rows[Entry] += [
        {"id": entry, "tournament": number, "player": player, "seed": seed}
        for seed, (entry, player) in enumerate(players.items(), start=1)
    ]
    by_seed = list(players)
    queue, out = [by_seed[seed - 1] for seed in _SEEDS], []
    for match_number in range(1, FIELD):
        pair, match = (queue.pop(0), queue.pop(0)), len(rows[Match]) + 1
        winner, nonwinner = chance.sample(pair, 2)
        queue.append(winner)
        out.append(nonwinner)
        seated = [players[entry] for entry in pair]
        table = _table(rows, chance, seated, rules) if KEEN_MEMBER in seated else None
        match_round = 5 - (FIELD - match_number).bit_length()
        rows[Match].append(
            {"id": match, "stage": number, "number": match_number, "round": match_round}
            | {"first": pair[0], "second": pair[1], "state": "done", "table": table}
        )
        scores = [105 if entry == winner else chance.randrange(100) for entry in pair]
        was_played, at = chance.random() >= 0.02, start + timedelta(minutes=10 * match_number)
        rows[Result].append(
            {"match": match, "winner": winner, "first_score": scores[0], "second_score": scores[1]}
            | {"ending": "played" if was_played else "no-show", "was_played": was_played}
            | {"first": pair[0], "second": pair[1], "source": "reported", "at": at, "ended_at": at}
        )
    rows[Tournament].append(
        {"id": number, "name": f"Night {number}", "ruleset_data": rules, "state": "finished"}
        | {"starts_at": start, "ended_at": start + timedelta(hours=3), "venue": "hall"}
        | {"champion": players[queue[0]], "podium": [queue[0], *out[:-4:-1]], "seeding": "hand"}
    )


def _table(rows: Rows, chance: random.Random, players: Sequence[int], rules: Any) -> int:
    table = len(rows[Table]) + 1
    rows[Table].append({"id": table, "ruleset_data": rules, "state": "over", "ending": "played"})
    rows[Seat] += [{"table": table, "number": n, "player": each} for n, each in enumerate(players)]
    rows[Hand] += [
        {"table": table, "number": n, "dealer": 0, "outcome": how, "winner": chance.randrange(2)}
        for n, how in enumerate(_HANDS, start=1)
    ]
    return table


def _insert(model: type[models.Model], rows: list[dict[str, Any]]) -> None:
    usual = {field.name: field.get_default() for field in _unset_fields(model, rows[0])}
    bulk.insert(model, [*rows[0], *usual], ([*row.values(), *usual.values()] for row in rows))


def _unset_fields(model: type[models.Model], row: dict[str, Any]) -> Iterator[Any]:
    for field in model._meta.fields:
        if field.name not in row and not field.primary_key and not field.null:
            yield field
