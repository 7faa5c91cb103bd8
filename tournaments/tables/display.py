"""The table as HTML for one seat, or for the watchers.

Templates are given the engine's view and public columns, never the deal or the other hand.
"""

from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Any

from django.template.loader import render_to_string

from gin.sheet import Sheet
from gin.showdown import Result, Showdown
from gin.view import View
from tournaments.live.regions import Fragment
from tournaments.rulesets import posted
from tournaments.rulesets.scoring_words import Names
from tournaments.tables import boots, narration
from tournaments.tables.fan import fan_of
from tournaments.tables.models import Seat, TableState
from tournaments.tables.sitting import Sitting

REGION = "table"
Context = dict[str, Any]


@dataclass(frozen=True)
class Side:
    seat: Seat
    is_me: bool
    forfeits_at: datetime | None

    @property
    def name(self) -> str:
        return "You" if self.is_me else self.seat.player.name


def group(table_id: int, seat: int | None) -> str:
    return f"table.{table_id}.{'watchers' if seat is None else seat}"


def render(sitting: Sitting, seat: int | None) -> Fragment:
    table, view, sheet = sitting.table, sitting.view(seat), sitting.position.sheet
    ruleset = table.ruleset
    names = Names((sitting.seats[0].player.name, sitting.seats[1].player.name), reader=seat)
    near, far = (
        Side(each, each.number == seat, boots.forfeits_at(table, each))
        for each in (sitting.seats[::-1] if seat else sitting.seats)
    )
    context: Context = {
        "table": table,
        "ruleset": ruleset,
        "length": posted.length_of(ruleset.options),
        "sheet": sheet,
        "hand_number": sitting.position.hand_number,
        "playing": seat is not None,
        "near": near,
        "far": far,
        "sides": (near, far),
        "scores": [_score(side, view, sheet) for side in (near, far)] if view else (),
        "farewell": narration.farewell(table, names) if table.is_over else None,
    }
    if view and table.state == TableState.PLAYING:
        context |= _hand_in_play(view, near, far, names)
    elif view and view.result:
        context |= _hand_over(view.result, view.showdown, sheet, names)
    return Fragment(render_to_string("tables/table.html", context), table.version)


def _score(side: Side, view: View, sheet: Sheet) -> Context:
    seat = side.seat.number
    won = view.result.points if view.result and view.result.winner == seat else 0
    return {"side": side, "before": view.scores[seat], "won": won, "banked": sheet.banked[seat]}


def _hand_in_play(view: View, near: Side, far: Side, names: Names) -> Context:
    return {
        "view": view,
        "waiting": not view.actions,
        "on_turn": near if view.turn == near.seat.number else far,
        "fan": None if view.seat is None else fan_of(view),
        "far_backs": range(view.hand_sizes[far.seat.number]),
        "near_backs": range(view.hand_sizes[near.seat.number]),
        "top_discard": view.discards[-1] if view.discards else None,
        "knock_limit": view.rules.knock_limit(view.upcard),
        "doubled": view.rules.doubles(view.upcard),
        "prompt": narration.prompt(view, names),
        "latest": narration.latest(view, names),
    }


def _hand_over(result: Result, showdown: Showdown | None, sheet: Sheet, names: Names) -> Context:
    context: Context = {
        "summary": narration.summary(result, showdown, names),
        "dealer": names.does(sheet.dealer, "deal"),
    }
    if showdown:
        lay_offs = showdown.defence.lay_offs
        context |= {
            "showdown": showdown,
            "knocker_melds": list(zip_longest(showdown.attack.melds, lay_offs)),
            "laid_off": [card for laid in lay_offs for card in laid],
        }
    return context
