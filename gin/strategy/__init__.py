"""How a house player chooses. It is given one seat's view, and learns a theme from its validators.

The weights in this package were fitted by playing many games, against itself and a simple bot.
"""

from dataclasses import replace
from functools import lru_cache
from random import Random

from gin.moves import Action, Move
from gin.options import Options
from gin.rules import Rules
from gin.strategy.choices import choices
from gin.strategy.levels import Level
from gin.view import View

__all__ = ["Level", "choose", "choose_carelessly"]
_NEXT_BEST = 3


def choose(view: View, level: Level = Level.SHARP) -> Move:
    """A legal move for the seat on turn. The same view always gives the same move."""
    best, *others = choices(view, level)
    if best.move.action is Action.DISCARD and level.slips:
        chance = Random(view.held + len(view.history))
        if chance.random() < level.slips:
            discards = [other.move for other in others if other.move.action is Action.DISCARD]
            return chance.choice(discards[:_NEXT_BEST])
    return best.move


def choose_carelessly(view: View, level: Level = Level.SHARP) -> Move:
    """Play as if there were no theme, even into a DQ. The move is still a legal one."""
    move = choose(replace(view, rules=_without_a_theme(view.rules.options)), level)
    # A refused gin would be held for the rest of the hand, so that turn is played by the theme.
    refused = move.action is Action.KNOCK and view.knock_with(move.card) is None
    return choose(view, level) if refused else move


@lru_cache
def _without_a_theme(options: Options) -> Rules:
    return Rules(options)
