"""A hand's score in one sentence, for the table and for the terminal."""

from dataclasses import dataclass

from gin.showdown import Outcome, Showdown


@dataclass(frozen=True)
class Names:
    """The two players by seat. The reader's own seat is "you"."""

    by_seat: tuple[str, str]
    reader: int | None = None

    def of(self, seat: int, opening: bool = False) -> str:
        if seat == self.reader:
            return "You" if opening else "you"
        return self.by_seat[seat]

    def does(self, seat: int, verb: str, opening: bool = True) -> str:
        return f"{self.of(seat, opening)} {verb}{'' if seat == self.reader else 's'}"


def scoring_sentence(showdown: Showdown, names: Names) -> str:
    result = showdown.result
    knocker, defender = names.of(showdown.knocker, opening=True), names.of(1 - showdown.knocker)
    if result.outcome is Outcome.DQ or result.winner is None:
        return f"{showdown.verdict.reason} That is a DQ, and the hand scores nothing."

    knocked_with, left = showdown.attack.deadwood, showdown.defence.arrangement.deadwood
    had = f"{defender} had {left} left"
    if any(showdown.defence.lay_offs):
        had += " after laying off"
    if result.outcome is Outcome.GIN:
        story = f"{knocker} went {'big gin' if showdown.big_gin else 'gin'} and {had}"
        total = f"{left} + {showdown.bonus} bonus"
    elif result.outcome is Outcome.KNOCK:
        story = f"{knocker} knocked with {knocked_with} and {had}"
        total = f"{left} − {knocked_with}"
    else:
        story = f"{knocker} knocked with {knocked_with} but {had}, an undercut"
        total = f"{knocked_with} − {left} + {showdown.bonus} bonus"
    if showdown.doubled:
        total = f"({total}) × 2 for the spade upcard"
    scorer = names.does(result.winner, "score", opening=False)
    return f"{story}, so {scorer} {total} = {result.points}. {showdown.verdict.reason}".strip()
