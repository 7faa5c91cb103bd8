"""A player's report. On Upcard it is checked against what the table knows."""

from django.urls import reverse

from gin import Refusal
from tournaments.audit import log
from tournaments.chat import lines
from tournaments.events import signals
from tournaments.events.models import Entry, Match, MatchState, Source, Venue
from tournaments.events.results import elsewhere, endings
from tournaments.events.results.endings import check_awaits_report
from tournaments.events.results.storing import Outcome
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
    """With no winner named, the sender reports what the table says: that is the button.

    Elsewhere there is no table, and the same button agrees with the other player's report.
    """
    if Match.objects.filter(pk=match_id, stage__tournament__venue=Venue.UPCARD).exists():
        _check_with_the_table(match_id, sender, winner, score)
    elif winner:
        elsewhere.report(match_id, sender, Outcome(winner, score=score))
    else:
        elsewhere.agree(match_id, sender)


def _check_with_the_table(
    match_id: int, sender: Player, winner: Entry | None, score: tuple[int, int] | None
) -> None:
    with endings.locked_match(match_id) as match:
        if match.state == MatchState.HELD and (winner is None or winner.player != sender):
            signals.answered.send(Match, match=match, player=sender, accepts=True)
            return
        check_awaits_report(match)
        right = endings.report_line(match)
        actual = match.as_played()[0]
        if winner and winner != actual:
            offers = offer_report(match, sender) + offer_dispute(match, sender)
            raise WrongReport(
                f"The table shows that {actual} won, so the report is {right}.", offers
            )
        if not may_report(match, sender):
            raise Refusal(_why_not_yours(match))

        high, low = endings.winner_first_score(match)
        note = f"Reported by {sender}."
        if match.disputed_by:
            log.record(sender, "withdrew-dispute", match)
            note += " The dispute is withdrawn."
        endings.accept(match, Source.REPORTED, sender, note)
        if score and sorted(score) != sorted((high, low)):
            lines.tell(sender, f"Your report counts, with the table’s score of {high}–{low}.")


def may_report(match: Match, player: Player) -> bool:
    if match.state != MatchState.ENDED or player.pk not in match.player_ids:
        return False
    if match.disputed_by_id:
        # Nobody's word closes someone else's dispute.
        return match.disputed_by_id == player.pk
    return match.tournament.ruleset.either_may_report or match.as_played()[1].player == player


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


def _why_not_yours(match: Match) -> str:
    if match.disputed_by:
        return f"{match.disputed_by} disputes that result, so it waits for the TD."
    who = f"The nonwinner, {match.as_played()[1]}, reports"
    if match.tournament.ruleset.either_may_report:
        who = "Its players report"
    right = endings.report_line(match)
    return f"{who} this match, as {right}. If no report comes, Upcard collects it."
