"""A showdown, laid out for a terminal."""

from collections.abc import Iterable

from gin import Card
from gin.melds import Arrangement
from gin.showdown import Showdown
from tournaments.rulesets.scoring_words import Names, scoring_sentence


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def showdown_lines(showdown: Showdown, names: Names) -> list[str]:
    laid_off = [card for laid in showdown.defence.lay_offs for card in laid]
    knocker, defender = names.of(showdown.knocker), names.of(1 - showdown.knocker)
    return [
        f"{knocker + ':':<12}{_hand(showdown.attack, [])}",
        f"{defender + ':':<12}{_hand(showdown.defence.arrangement, laid_off)}",
        scoring_sentence(showdown, names),
    ]


def _hand(arranged: Arrangement, laid_off: list[Card]) -> str:
    parts = [f"[{meld}]" for meld in arranged.melds]
    if laid_off:
        parts.append(f"lays off {labels(laid_off)}")
    parts.append(f"deadwood {arranged.deadwood}")
    if arranged.loose:
        parts[-1] += f" ({labels(arranged.loose_cards)})"
    return "  ".join(parts)
