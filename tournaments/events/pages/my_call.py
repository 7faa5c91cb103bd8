"""The banner on top of every page: what this player's tournament match needs from them now."""

from typing import Any

from tournaments.events.entries import check_in
from tournaments.events.models import OPEN, Match, MatchState
from tournaments.events.results import reports
from tournaments.events.results.outcome import Outcome
from tournaments.live.census import Census, by_first
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.players.models import Player
from tournaments.rulesets import posted
from tournaments.tables.models import IN_PLAY

_TEMPLATE = "events/call.html"


def region(page: LivePage) -> Region:
    return Region("call", lambda: _render(page), rests_on=lambda: _facts(page), blank=_TEMPLATE)


@Census
def _open_matches() -> dict[int, list[tuple[Any, ...]]]:
    rows = Match.objects.filter(state__in=OPEN).values_list(
        *("first__player", "second__player", "table", "state", "table__state", "table__version"),
        *("pk", "revision", "stage__tournament__paused_at"),
    )
    # Once play has begun, the banner no longer follows every move.
    return by_first(
        (player, table, state, table_state, table_state not in IN_PLAY and version, *rest)
        for first, second, table, state, table_state, version, *rest in rows
        for player in (first, second)
    )


@Census
def _check_ins() -> dict[int, list[tuple[Any, ...]]]:
    return by_first(check_in.awaited().values_list("player", "tournament__starts_at"))


def _facts(page: LivePage) -> list[tuple[Any, ...]]:
    on_this_page = page.table_id or 0, MatchState.CALLED
    matches = _open_matches.as_of(page.as_of).get(page.player.pk, [])
    elsewhere = [each for each in matches if each[:2] != on_this_page]
    return elsewhere + _check_ins.as_of(page.as_of).get(page.player.pk, [])


def _render(page: LivePage) -> Fragment:
    # A disputed match has its case's banner instead.
    matches = Match.objects.in_full().of(page.player).filter(state__in=OPEN, disputed_by=None)
    cards = [_card(match, page.player) for match in matches if not _is_being_played(match, page)]
    return fragment(_TEMPLATE, {"cards": cards, "awaited": check_in.awaited_by(page.player)})


def _is_being_played(match: Match, page: LivePage) -> bool:
    on_its_page = match.table is not None and match.table.get_absolute_url() == page.path
    return on_its_page and match.state == MatchState.CALLED


def _card_elsewhere(match: Match, player: Player) -> dict[str, Any]:
    mine = match.player_ids.index(player.pk)
    card = {"match": match, "me": match.entries[mine], "opponent": match.entries[1 - mine]}
    if match.state == MatchState.CALLED or not (said := match.current_reports()):
        return card | {"knocking": posted.knocking(match.tournament.ruleset.options)}
    counts = said[0].counts_at_once
    return card | {
        "first_report": said[0],
        "read_back": Outcome.of_report(match, said[0]).in_words(match),
        "is_mine": said[0].sender == player,
        "counts": counts,
        "span": 60
        * (match.tournament.undo_minutes if counts else match.tournament.confirm_minutes),
    }


def _card(match: Match, player: Player) -> dict[str, Any]:
    if match.table is None:
        return _card_elsewhere(match, player)
    mine = match.player_ids.index(player.pk)
    seats = list(match.table.seats.all())
    card = {
        "match": match,
        "table": match.table,
        "seat": seats[mine],
        "opponent": match.entries[1 - mine],
        "opponent_seated": seats[1 - mine].seated,
        "knocking": posted.knocking(match.table.ruleset.options),
    }
    if match.state == MatchState.ENDED:
        card |= {
            "won": match.table.winner == mine,
            "report": reports.line(match),
            "may_report": reports.may_report(match, player),
        }
    return card
