"""What a result may be, and storing one. The caller holds the tournament's lock."""

from dataclasses import dataclass

from gin import Refusal
from tournaments.club import clock
from tournaments.events import refresh, signals, telling
from tournaments.events.models import Entry, Match, MatchState, Result, Source, Tournament
from tournaments.players.models import Player
from tournaments.tables.models import Ending

HIGHEST_SCORE = 9999
ON_POINTS = (Ending.PLAYED, Ending.TIME_LIMIT)


class WrongScore(Refusal):
    pass


@dataclass(frozen=True)
class Outcome:
    """A result that somebody gives. With no winner it is a double forfeit."""

    winner: Entry | None
    ending: Ending = Ending.PLAYED
    score: tuple[int, int] | None = None
    """The winner's, then the nonwinner's."""

    @classmethod
    def stored(
        cls, winner: Entry | None, ending: str, high: int | None, low: int | None
    ) -> "Outcome":
        """From a row's columns, in which the scores may be empty."""
        return cls(winner, Ending(ending), None if high is None or low is None else (high, low))

    def check(self, match: Match) -> None:
        if self.winner is None:
            return
        if self.winner not in match.entries:
            raise Refusal(f"{self.winner} is not in that match. It is {match}.")
        if self.score is None or self.ending not in ON_POINTS:
            return
        high, low = self.score
        if loses_on(match.tournament, high):
            theme = match.tournament.ruleset.name
            raise WrongScore(f"{self.winner} cannot win with {high}: that score loses in {theme}.")
        if high <= low and not loses_on(match.tournament, low):
            raise WrongScore(
                f"{self.winner} cannot have won with {high} against {low}. "
                "A plain win needs more points than the nonwinner."
            )

    def line(self, match: Match) -> str:
        if self.winner is None:
            return f"Double forfeit: {match}"
        return f"{self.winner}/{match.opponent_of(self.winner)}"

    def in_words(self, match: Match) -> str:
        if self.winner is None:
            return f"{match.first} and {match.second} both forfeited"
        words = f"{self.winner} beat {match.opponent_of(self.winner)}"
        if self.score and self.ending in ON_POINTS:
            words += " by {} to {}".format(*self.score)
        return words if self.ending == Ending.PLAYED else f"{words} ({self.ending.label})"


def loses_on(tournament: Tournament, score: int) -> bool:
    """Whether the theme makes this final score a loss. A match score of several games hides it."""
    rules = tournament.ruleset.rules
    return not rules.options.multi_game and not rules.judge_score(score).allowed


def outcome_of(match: Match, result: Result) -> Outcome:
    winner = next((entry for entry in match.entries if entry.pk == result.winner_id), None)
    first, second = result.first_score, result.second_score
    if first is None or second is None or not result.was_played:
        return Outcome(winner, Ending(result.ending))
    score = (first, second) if winner == match.first else (second, first)
    return Outcome(winner, Ending(result.ending), score)


def store_result(
    match: Match, winner: Entry | None, ending: str, source: Source, said_by: Player | None = None
) -> Result:
    """With the scores that its table has, if it has one."""
    result = count_from_table(match, winner, ending, source, said_by)
    close(match, result)
    return result


def count_from_table(
    match: Match, winner: Entry | None, ending: str, source: Source, said_by: Player | None
) -> Result:
    result = Result(winner=winner, ending=ending, source=source, said_by=said_by)
    if table := match.table:
        result.first_score, result.second_score = table.seats.values_list("score", flat=True)
        result.on_a_rule = table.hands.filter(match_loser__isnull=False).exists()
    _add(match, result)
    return result


def count(
    match: Match,
    outcome: Outcome,
    source: Source,
    said_by: Player | None,
    reason: str = "",
    is_ruling: bool = False,
) -> Result:
    """Make it the standing result. What depends on it waits until the match is closed."""
    ending = outcome.ending if outcome.winner else Ending.DOUBLE_FORFEIT
    result = Result(winner=outcome.winner, ending=ending, source=source, said_by=said_by)
    result.reason, result.is_ruling = reason[:300], is_ruling
    if outcome.score:
        by_seat = outcome.score if outcome.winner == match.first else outcome.score[::-1]
        result.first_score, result.second_score = by_seat
        result.on_a_rule = loses_on(match.tournament, outcome.score[1])
    supersede(match)
    _add(match, result)
    return result


def hold(match: Match, result: Result) -> None:
    """It counts in the standings, but nothing is built on it while it may be appealed."""
    stop_timers(match)
    match.state = MatchState.HELD
    match.held_until = match.tournament.now() + match.tournament.time_to_appeal
    save(match)
    signals.result_stood.send(Match, match=match, result=result)


def close(match: Match, result: Result) -> None:
    if match.state != MatchState.DONE and match.called_at and result.ending in ON_POINTS:
        match.took = match.tournament.now() - match.called_at
    match.state = MatchState.DONE
    stop_timers(match)
    save(match)
    telling.call_is_over(match)
    if len(match.entries) == 2:
        signals.result_stood.send(Match, match=match, result=result)


def supersede(match: Match) -> None:
    match.results.filter(superseded_at=None).update(superseded_at=clock.wall())


def withdraw_absent(match: Match, entry: Entry) -> None:
    """So that nobody waits for them twice. It lasts only as long as that result does."""
    if not entry.withdrawn:
        entry.withdrawn, entry.absent_from = True, match
        entry.save(update_fields=["withdrawn", "absent_from"])


def forgive_absence(match: Match) -> None:
    Entry.objects.filter(absent_from=match).update(withdrawn=False, absent_from=None)
    for entry in match.entries:
        if entry.absent_from_id == match.pk:
            entry.withdrawn, entry.absent_from = False, None


def stop_timers(match: Match) -> None:
    match.collect_at = match.held_until = match.remind_at = None
    match.missing, match.missing_until = None, None


def save(match: Match) -> None:
    """After any change that staff should see before they act on the match."""
    match.revision += 1
    match.save()
    refresh.match_changed(match)


def _add(match: Match, result: Result) -> None:
    result.match = match
    result.save()
