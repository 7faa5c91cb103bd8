"""A player's report of a match played on Upcard, checked against what the table knows."""

from django.urls import reverse

from gin import Refusal
from tournaments.chat import lines
from tournaments.events import endings
from tournaments.events.models import Entry, Match, MatchState, Source
from tournaments.players.models import Player

Offer = tuple[str, str]


class WrongReport(Refusal):
    """Comes with the buttons that would put it right."""

    def __init__(self, text: str, offers: list[Offer]) -> None:
        super().__init__(text)
        self.offers = offers


def report(
    match_id: int, sender: Player, winner: Entry | None = None, score: tuple[int, int] | None = None
) -> None:
    """With no winner named, the sender reports what the table says: that is the button."""
    with endings.locked_match(match_id) as match:
        check_awaits_report(match)
        right = endings.report_line(match)
        actual, nonwinner = match.as_played()
        if winner and winner != actual:
            offers = offer_report(match, sender) + offer_dispute(match, sender)
            raise WrongReport(
                f"The table shows that {actual} won, so the report is {right}.", offers
            )
        if not may_report(match, sender):
            who = (
                "Its players report"
                if _either_may(match)
                else f"The nonwinner, {nonwinner}, reports"
            )
            raise Refusal(f"{who} this match, as {right}. If no report comes, Upcard collects it.")

        high, low = endings.winner_first_score(match)
        endings.accept(match, Source.REPORTED, sender, f"Reported by {sender}.")
        if score and sorted(score) != sorted((high, low)):
            lines.tell(sender, f"Your report counts, with the table’s score of {high}–{low}.")


def check_awaits_report(match: Match) -> None:
    if match.state == MatchState.DONE:
        raise Refusal("That match has its result already.")
    if match.state != MatchState.ENDED:
        raise Refusal("That match is not over yet, so it has no result.")


def may_report(match: Match, player: Player) -> bool:
    if match.state != MatchState.ENDED or player.pk not in match.player_ids:
        return False
    return _either_may(match) or match.as_played()[1].player_id == player.pk


def may_dispute(match: Match, player: Player) -> bool:
    return (
        match.state == MatchState.ENDED
        and player.pk in match.player_ids
        and not match.disputed_by_id
    )


def offer_report(match: Match, player: Player) -> list[Offer]:
    if not may_report(match, player):
        return []
    return [(f"Report {endings.report_line(match)}", reverse("report", args=[match.pk]))]


def offer_dispute(match: Match, player: Player) -> list[Offer]:
    if not may_dispute(match, player):
        return []
    return [("Dispute this result", reverse("dispute", args=[match.pk]))]


def _either_may(match: Match) -> bool:
    # The winner's word must not close the nonwinner's dispute.
    return match.tournament.ruleset.either_may_report and not match.disputed_by_id
