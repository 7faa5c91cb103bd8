"""`Winner/Nonwinner` typed in the lobby, when it is about a ladder challenge."""

from gin import Refusal
from tournaments.chat import lines
from tournaments.events.models import IN_HAND, Match
from tournaments.events.results.report_text import bare, readings
from tournaments.players.models import Player
from tournaments.standings import challenges
from tournaments.standings.models import Challenge


def hear(sender: Player, text: str) -> bool:
    """False if it names no challenge of theirs. A tournament match between the two comes first."""
    ways = readings(text)
    for challenge in Challenge.objects.in_full().open().of(sender) if ways else ():
        other = challenge.other_than(sender)
        if Match.objects.of(sender).of(other).filter(state__in=IN_HAND).exists():
            continue
        for way in ways:
            named = bare(way.winner), bare(way.nonwinner)
            if named == (bare(other.name), bare(sender.name)):
                _report(challenge, sender, way.score)
                return True
            if named == (bare(sender.name), bare(other.name)):
                lines.tell(sender, f"The nonwinner reports a challenge, so ask {other} to.")
                return True
    return False


def _report(challenge: Challenge, sender: Player, score: challenges.Score) -> None:
    try:
        challenges.report(challenge.pk, sender, score)
    except Refusal as refusal:
        lines.tell(sender, str(refusal))
