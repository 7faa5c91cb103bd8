"""OpenSpiel's gin rummy, as a peer for the engine and an opponent for the house player."""

import sys
from typing import Any

from gin.cards import DECK, Card
from gin.hand import Hand, apply
from gin.moves import Action, Move

try:
    import pyspiel
except ImportError:
    sys.exit("This benchmark needs OpenSpiel. `make bench` installs it.")

UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
NUMBER_OF: dict[Card, int] = {card: UTILS.card_int(card.code) for card in DECK}

_CARD_OF = {number: card for card, number in NUMBER_OF.items()}
_GAME = pyspiel.load_game("gin_rummy")
_ACTIONS = {
    Action.TAKE: pyspiel.gin_rummy.DRAW_UPCARD_ACTION,
    Action.DRAW: pyspiel.gin_rummy.DRAW_STOCK_ACTION,
    Action.PASS: pyspiel.gin_rummy.PASS_ACTION,
    Action.KNOCK: pyspiel.gin_rummy.KNOCK_ACTION,
}
_NAMED = {number: action for action, number in _ACTIONS.items()}


class SimpleBot:
    """One hand of OpenSpiel's simple bot. It sees the hand through OpenSpiel's own state."""

    def __init__(self, hand: Hand, seat: int) -> None:
        deal, self.state = hand.deal, _GAME.new_initial_state()
        # There, player 0 is always the non-dealer.
        self.bot = pyspiel.make_simple_gin_rummy_bot(
            _GAME.get_parameters(), int(seat == deal.dealer)
        )
        for card in (*deal.hands[1 - deal.dealer], *deal.hands[deal.dealer], deal.upcard):
            self.state.apply_action(NUMBER_OF[card])

    def choose(self) -> Move:
        number = self.bot.step(self.state)
        if number in _CARD_OF:
            return Move(Action.DISCARD, _CARD_OF[number])
        if _NAMED[number] is Action.KNOCK:
            knocked: Any = self.state.child(number)
            return Move(Action.KNOCK, _CARD_OF[self.bot.step(knocked)])
        return Move(_NAMED[number])

    def play(self, hand: Hand, move: Move) -> Hand:
        """Make either player's move in both engines."""
        after = apply(hand, move)
        if after.result is None:
            if move.card:
                self.state.apply_action(NUMBER_OF[move.card])
            else:
                self.state.apply_action(_ACTIONS[move.action])
            if move.action is Action.DRAW:
                self.state.apply_action(NUMBER_OF[hand.stock[0]])
        return after
