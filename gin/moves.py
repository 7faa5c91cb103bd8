from dataclasses import dataclass
from enum import StrEnum

from gin.cards import Card, parse_card
from gin.refusal import Refusal, quoted


class Action(StrEnum):
    PASS = "pass"
    TAKE = "take"
    DRAW = "draw"
    DISCARD = "discard"
    KNOCK = "knock"


@dataclass(frozen=True, slots=True)
class Move:
    """Gin is a knock, and a knock with no card is big gin."""

    action: Action
    card: Card | None = None

    def __str__(self) -> str:
        return f"{self.action} {self.card.code}" if self.card else str(self.action)


def parse_move(text: str) -> Move:
    words = text.split(maxsplit=1) if isinstance(text, str) else []
    try:
        action = Action(words[0].lower())
    except (IndexError, ValueError):
        raise Refusal(
            f"{quoted(text)} is not a move. Use pass, take, draw, discard Kd or knock 3d."
        ) from None
    card = parse_card(words[1]) if words[1:] else None
    if action is Action.DISCARD and card is None:
        raise Refusal("A discard names its card, like “discard Kd”.")
    if card and action not in (Action.DISCARD, Action.KNOCK):
        raise Refusal(f"The move “{action}” does not name a card.")
    return Move(action, card)
