"""Tells a report typed in the lobby from chat, and answers a wrong one in private."""

from gin import Refusal
from gin.refusal import quoted
from tournaments.chat import lines
from tournaments.events.models import IN_HAND, Entry, Match, MatchState
from tournaments.events.results import endings, reports
from tournaments.events.results.report_text import (
    Reading,
    bare,
    is_misspelling,
    openings,
    readings,
    spellings,
)
from tournaments.players.models import Player


def hear(sender: Player, text: str) -> bool:
    """Act on the line if it was meant as a report. False means that it is only chat."""
    ways, begins_as = readings(text), openings(text)
    if not ways and not begins_as:
        return False
    matches = _matches_named([*ways, *begins_as], sender)
    own = [match for match in matches if sender.pk in match.player_ids]
    matches.sort(key=lambda match: match not in own)
    ended = [match for match in own if match.state == MatchState.ENDED and match.table]
    elsewhere = [match for match in own if match.table is None and match.state != MatchState.HELD]

    if _submit_any(ways, matches, sender):
        return True
    # With words after it, the line is a report and chat as well.
    if _submit_any(begins_as, ended + elsewhere, sender) or not ways:
        return False
    fault = _no_open_match(ways) or _misspelt(ways[-1], matches, sender)
    if fault:
        offers = [offer for match in ended for offer in reports.offer_report(match, sender)]
        advice = f" The report for your match is {endings.report_line(ended[0])}." if ended else ""
        if elsewhere:
            first, second = elsewhere[0].entries
            advice = f" The report for your match is {first}/{second} or {second}/{first}."
        lines.tell(sender, fault + advice, offers)
    return bool(fault)


def _matches_named(ways: list[Reading], sender: Player) -> list[Match]:
    """And the sender's own. Reading hundreds of others in full would hold up every table."""
    named = {bare(name) for way in ways for name in (way.winner, way.nonwinner)}
    in_hand = Match.objects.filter(state__in=IN_HAND)
    concerned = [
        match
        for match, *names in in_hand.values_list(
            "pk", "first__player__name", "second__player__name"
        )
        if sender.name in names or not named.isdisjoint(map(bare, filter(None, names)))
    ]
    return list(in_hand.in_full().filter(pk__in=concerned))


def _submit_any(ways: list[Reading], matches: list[Match], sender: Player) -> bool:
    for match in matches:
        for reading in ways:
            if winner := _named_winner(match, reading):
                _submit(match, sender, winner, reading)
                return True
    return False


def _named_winner(match: Match, reading: Reading) -> Entry | None:
    typed = reading.winner, reading.nonwinner
    fits = [
        (winner, nonwinner)
        for winner, nonwinner in (match.entries, match.entries[::-1])
        if (bare(str(winner)), bare(str(nonwinner))) == (bare(typed[0]), bare(typed[1]))
    ]
    # "Ann Lee" and "AnnLee" can meet, and then only the spelling tells them apart.
    fits.sort(key=lambda pair: pair[0].player.name_key not in spellings(typed[0]))
    return fits[0][0] if fits else None


def _submit(match: Match, sender: Player, winner: Entry, reading: Reading) -> None:
    try:
        reports.report(match.pk, sender, winner, reading.score)
    except reports.WrongReport as wrong:
        lines.tell(sender, str(wrong), wrong.offers)
    except Refusal as refusal:
        lines.tell(sender, str(refusal))


def _no_open_match(ways: list[Reading]) -> str:
    for reading in ways:
        one, other = (
            Player.objects.filter(name_key__in=spellings(typed), left_at=None).first()
            for typed in (reading.winner, reading.nonwinner)
        )
        if one and other:
            return f"No match between {one} and {other} is waiting for a report."
    return ""


def _misspelt(reading: Reading, matches: list[Match], sender: Player) -> str:
    sides = reading.winner, reading.nonwinner
    for match in matches:
        for known, meant in (match.entries, match.entries[::-1]):
            for right, wrong in (sides, sides[::-1]):
                if bare(right) != bare(str(known)) or bare(wrong.split()[0]) == bare(str(meant)):
                    continue
                own_match_and_one_word = sender.pk in match.player_ids and " " not in wrong.strip()
                if own_match_and_one_word or is_misspelling(wrong, str(meant)):
                    return f"{known} is playing {meant}, not {quoted(wrong.strip())}."
    return ""
