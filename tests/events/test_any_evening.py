"""Every format and size, with no-shows, withdrawals, late entries, swaps and corrections."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from django.db import transaction

from gin import Refusal
from tests.support.club import called, pass_time
from tests.support.event import named
from tests.support.passes import IS_THOROUGH
from tournaments.events.entries import joining, removing
from tournaments.events.models import MatchState, Source, Tournament
from tournaments.events.pages.record import tournament_record
from tournaments.events.results import corrections, storing
from tournaments.events.results.outcome import Outcome
from tournaments.events.rounds import progress, swaps
from tournaments.tables.models import Ending
from tournaments.tables.playing import play

FORMATS = {
    "single": ("single-elimination", {}),
    "third place": ("single-elimination", {"third_place": True}),
    "double": ("double-elimination", {}),
    "swiss": ("swiss", {}),
    "until unbeaten": ("swiss", {"until_unbeaten": True}),
    "round robin": ("round-robin", {}),
}
# A quick run keeps to the smallest fields, and those on either side of a full bracket.
SIZES = range(2, 34) if IS_THOROUGH else (*range(2, 10), 15, 17)


FAIR_REFUSALS = {
    "withdraw": "You are not in",
    "remove": "no longer in|is finished",
    "rejoin": "Nobody fits|no later round|The TD removed you",
    "arrive_late": "too late to join",
    "swap": "two different|has begun|each other|same round|not paired|are fixed|is finished",
    "correct": "Nobody fits|play-off has begun|cannot be given",
}


class Evening:
    def __init__(self, event, kind, count, **fields):
        self.happened = Counter()
        self.chance = Random(f"{kind} {count}")
        format_name, settings = FORMATS[kind]
        cut = self.chance.choice([0, 0, 2, 4, 8, 16]) if "elimination" not in format_name else 0
        names = [f"P{number}" for number in range(count)]
        self.night = event(names, format_name, top_cut=cut, late_entry=True, **settings, **fields)
        # A round robin has so many matches that the same rate would leave nobody in it.
        self.absences = min(1, 4 / count) if format_name == "round-robin" else 1
        self.format, self.swapped, self.mishaps_left = format_name, False, 2 + count // 4

    def run(self, play_the_calls):
        for _ in range(200):
            matches = self.checked_calls()
            if self.mishaps_left and self.chance.random() < 0.7:
                self.mishaps_left -= 1
                self.have_a_mishap()
                matches = self.checked_calls()
            if not matches:
                break
            play_the_calls(matches)
        self.check_the_end()

    def have_a_mishap(self):
        """It changes something, or it is refused for a known reason and changes nothing."""
        mishap, before = self.chance.choice(self.MISHAPS), self.stored()
        try:
            mishap(self)
        except Refusal as refusal:
            why = str(refusal)
        else:
            assert self.stored() != before, mishap.__name__
            self.happened[mishap.__name__] += 1
            return
        assert re.search(FAIR_REFUSALS[mishap.__name__], why), f"{mishap.__name__}: {why}"
        assert self.stored() == before

    def stored(self):
        return self.night.stored(), list(self.night.tournament.entries.values())

    def outcome(self, match):
        winner, luck = self.chance.choice(match.entries), self.chance.random() / self.absences
        if luck < 0.03:
            return Outcome(None)
        return Outcome(winner, Ending.NO_SHOW) if luck < 0.08 else Outcome(winner, score=(100, 7))

    def enter_results(self, matches):
        """The plain ones go in together, since moving a big field on after each would be slow."""
        self.chance.shuffle(matches)
        still_playing = len(matches) > 1 and self.mishaps_left > 0
        chosen = [(match, self.outcome(match)) for match in matches[still_playing:]]
        for match, outcome in chosen:
            if outcome.score:
                storing.close(match, storing.store(match, outcome, Source.REPORTED))
        progress.advance(Tournament.locked(self.night.pk))
        for match, outcome in chosen:
            if not outcome.score:
                corrections.set_result(match.pk, self.night.td, outcome, "")

    def anyone(self, **which):
        players = list(self.night.tournament.entries.filter(**which))
        if not players:
            raise Refusal("Nobody fits.")
        return self.chance.choice(players)

    def withdraw(self):
        joining.withdraw(self.night.pk, self.anyone().player)

    def remove(self):
        removing.remove(
            self.night.pk, self.night.td, [self.anyone().pk], "Conduct", for_conduct=True
        )

    def rejoin(self):
        joining.register(self.night.pk, self.anyone(withdrawn=True).player)

    def arrive_late(self):
        joining.register(self.night.pk, named(f"Late{self.mishaps_left}"))

    def swap(self):
        swaps.swap(self.night.pk, self.night.td, self.anyone(), self.anyone())
        self.swapped = True

    def correct(self):
        done = self.night.matches.filter(state=MatchState.DONE)
        if not (done := list(done.filter(first__isnull=False, second__isnull=False))):
            raise Refusal("Nobody fits.")
        match = self.chance.choice(done)
        outcome = self.outcome(match) if self.chance.random() < 0.8 else None
        void = list(self.night.matches.values_list("pk", flat=True))
        corrections.set_result(match.pk, self.night.td, outcome, "", void=void)

    MISHAPS = (withdraw, remove, rejoin, arrive_late, swap, correct, correct, correct)

    def checked_calls(self):
        """Nobody is at two tables, no table has two matches, and nobody who left is called."""
        matches = called(self.night.pk)
        seated = [entry for match in matches for entry in match.entries]
        assert len(set(seated)) == 2 * len(matches)
        assert not any(entry.withdrawn for entry in seated)
        tables = [match.table_number or match.table_id for match in matches]
        assert len(set(tables)) == len(tables)
        return matches

    def check_the_end(self):
        tournament = self.night.tournament
        assert tournament.state == "finished"
        assert not self.night.matches.exclude(state__in=("done", "void")).exists()
        record, everyone = tournament_record(tournament), list(tournament.entries.all())
        assert sorted(record["standings"]) == sorted(map(str, everyone))
        assert record["champion"] in (None, record["standings"][0])
        places = [(each["round"], name) for each in record["matches"] for name in each["players"]]
        assert max(Counter(place for place in places if place[1]).values()) == 1

        rounds = tournament.stages.first().rounds
        first_stage = [each for each in record["matches"] if each["round"] <= rounds]
        if "elimination" in self.format:
            self.check_losses(record["matches"], record["standings"], record["champion"])
        else:
            self.check_meetings(first_stage, everyone)
            play_off = [each for each in record["matches"] if each["round"] > rounds]
            names = {name for each in play_off for name in each["players"] if name}
            assert len(names) <= tournament.top_cut
            self.check_losses(play_off, names, record["champion"])

    def check_losses(self, matches, names, champion):
        allowed = 2 if self.format == "double-elimination" else 1
        losses, put_out = Counter(), set()
        for match in sorted(matches, key=lambda match: match["round"]):
            if match["title"] != "Third place":
                for name in filter(None, match["players"]):
                    assert losses[name] < allowed
                    assert name not in put_out
                    losses[name] += name != match["winner"]
                    put_out |= {name} if match["winner"] is None else set()
        assert losses[champion] < allowed
        assert all(losses[name] == allowed for name in set(names) - put_out - {champion})

    def check_meetings(self, matches, everyone):
        met = Counter(frozenset(each["players"]) for each in matches if each["players"][1])
        if self.format == "round-robin":
            assert met == Counter(map(frozenset, combinations(map(str, everyone), 2)))
        elif not self.swapped:
            assert met.total() - len(met) == self.night.matches.exclude(note_for_td="").count()
            byes = Counter()
            for number in sorted({each["round"] for each in matches}):
                pairs = [each["players"] for each in matches if each["round"] == number]
                alone = [first for first, second in pairs if second is None]
                assert len(alone) <= 1
                for name in alone:
                    assert byes[name] == min(byes[each] for pair in pairs for each in pair if each)
                    byes[name] += 1


@pytest.mark.sqlite
@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_ends_by_its_rules_for_small_and_large_fields(event, kind):
    happened = Counter()
    for count in SIZES:
        with transaction.atomic():
            evening = Evening(event, kind, count)
            try:
                evening.run(evening.enter_results)
            except AssertionError as error:
                error.add_note(f"With {count} players.")
                raise
            happened += evening.happened
            transaction.set_rollback(True)
    assert happened["correct"] >= 2
    assert len(happened) >= 3, happened


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_ends_on_upcards_own_tables_and_timers(time, event, kind):
    evening = Evening(event, kind, 7, venue="upcard", boot_minutes=1, report_seconds=5)

    def play_or_stay_away(matches):
        for match in matches:
            one, other = evening.chance.sample(match.entries, 2)
            if evening.chance.random() < 0.8:
                play.concede(match.table_id, one.player, confirmed=True)
            elif evening.chance.random() < 0.8:
                play.sit_down(match.table_id, other.player)
        time.advance(55)
        pass_time(time, 5)

    evening.run(play_or_stay_away)
