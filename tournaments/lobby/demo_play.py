"""The demo's matches that were really played, so that it has replays and a case with evidence."""

from collections.abc import Sequence
from functools import partial

from gin.autoplay import Chooser
from gin.strategy import Level, choose, choose_carelessly
from tournaments.club import clock
from tournaments.events.entries import joining
from tournaments.events.models import Match, Seeding, Tournament
from tournaments.events.scheduling import planning
from tournaments.players.house import house_players
from tournaments.players.models import Player
from tournaments.reviews import statements
from tournaments.rulesets import themes
from tournaments.tables.models import Table, TableState
from tournaments.tables.playing import flow, play
from tournaments.tables.playing.changes import changing
from tournaments.tables.playing.loading import snapshot
from tournaments.toolkit import chance


def finished_practice(member: Player) -> None:
    """The member plays gently, which gives the coach something to mark."""
    short = themes.STANDARD.with_options({"game_target": 50})
    terms = Table(ruleset_data=short.to_data(), turn_seconds=None)
    with chance.seeded(1):
        table = play.open_casual_table(terms, member, *house_players(1))
        _play_out(table.pk, partial(choose, level=Level.GENTLE))


def appealed_dq(director: Player, players: Sequence[Player]) -> None:
    """Neither minds the theme, so one of them soon goes gin with a run."""
    theme = themes.theme("threes-a-crowd")
    night = Tournament(
        name=f"Demo {theme.name}",
        director=director,
        starts_at=clock.wall(),
        ruleset_data=theme.to_data(),
        seeding=Seeding.HAND,
    )
    planning.schedule(night)
    for player in players:
        joining.register(night.pk, player)
    planning.start_if_due(night.pk)
    match = Match.objects.get(stage__tournament=night)
    assert match.table_id
    for player in players:
        play.sit_down(match.table_id, player)
    with chance.seeded(1):
        _play_out(match.table_id, choose_carelessly)
    for case in match.cases.all():
        subject = case.parties.get(is_subject=True).player
        statements.appeal(
            case.pk, subject, "I meant to go back at the warning, and my finger slipped."
        )


def _play_out(table_id: int, chooser: Chooser) -> None:
    loaded = snapshot(table_id)
    while not loaded.table.is_over:
        if loaded.hand and loaded.table.state == TableState.PLAYING:
            seat = loaded.seats[loaded.hand.turn]
            seen, version = loaded.view(seat.number), loaded.table.version
            assert seen
            loaded = play.make_move(table_id, seat.player, version, chooser(seen), confirmed=True)
        else:
            with changing(table_id) as loaded:
                flow.deal(loaded)
