import re
from collections import Counter

import pytest

from gin import Refusal
from tests.support.club import called, chat_of, member, pass_time, run_jobs
from tests.support.pages import words_in
from tournaments.events.entries import joining, removing
from tournaments.events.models import MatchState
from tournaments.events.pages.record import tournament_record
from tournaments.tables.models import Table

DOUBLE = "double-elimination"


def losses(night):
    matches = tournament_record(night.tournament)["matches"]
    return Counter(name for each in matches for name in each["players"] if name != each["winner"])


def test_the_final_is_repeated_when_the_unbeaten_player_loses_it(event):
    night = event("ABCD", DOUBLE)
    night.play("AD", "BC", "AB", "CD", "BC", "BA")
    assert (night.calls, night.champion) == (["AB"], None)
    assert called(night.pk)[0].round_title == "Repeated final"
    night.play("BA")
    assert (night.results.count(), night.champion, night.order()) == (7, "B", "BACD")
    assert losses(night) == {"A": 2, "B": 1, "C": 2, "D": 2}


def test_no_repeated_final_is_called_when_the_unbeaten_player_wins(event, tess, signed_in):
    night = event("ABCD", DOUBLE, venue="upcard")
    night.play("AD", "BC", "AB", "CD", "BC", "AB")
    assert (night.results.count(), Table.objects.count(), night.champion) == (6, 6, "A")
    assert losses(night) == {"B": 2, "C": 2, "D": 2}
    assert sum(line.startswith("Match called") for line in chat_of(tess)) == 6
    assert "Repeated final" not in signed_in(tess).get(night.tournament.get_absolute_url()).text


def test_a_removed_player_leaves_no_hole_in_the_nonwinners_bracket(event, tess):
    night = event("ABCDEFGH", DOUBLE, venue="upcard")
    night.play("AH", "DE", "BG", "CF")
    removing.remove(night.pk, tess, [night.entry("A").pk], "Conduct")
    assert night.match("A", "D").results.get().winner == night.entry("D")
    night.play("FG")
    walkover = night.match("A", "F")
    assert (walkover.results.get().ending, walkover.table) == ("walkover", None)
    night.favourites_win()
    assert Table.objects.filter(seats__player__name="A").count() == 2
    assert night.match("A", "H").results.get().winner == night.entry("A")
    assert night.champion == "B"


def test_two_who_both_stay_away_are_both_out_of_a_double_elimination(time, event):
    night = event("ABCD", DOUBLE, venue="upcard")
    night.play("AD")
    pass_time(time, 600)
    assert night.calls == ["AD"]
    night.play("AD")
    assert night.champion == "A"


def test_third_place_is_played_beside_the_final(event):
    night = event("ABCD", third_place=True)
    night.play("AD", "BC")
    assert night.calls == ["AB", "CD"]
    night.play("BA")
    assert night.champion is None
    night.play("DC")
    assert (night.champion, night.order()) == ("B", "BADC")


def test_with_three_players_third_place_needs_no_match(event, tess):
    night = event("ABC", third_place=True)
    night.play("BC", "AB")
    assert (night.champion, night.order()) == ("A", "ABC")
    assert not any("C goes through" in line for line in chat_of(tess))


def test_a_first_loss_leaves_a_player_in_a_double_elimination(event):
    night = event("ABCD", DOUBLE)
    night.play("AD")
    assert joining.is_still_in(night.tournament, night.entry("D").player)
    night.play("BC", "CD")
    assert not joining.is_still_in(night.tournament, night.entry("D").player)


@pytest.mark.parametrize("venue", ["upcard", "hall"])
def test_a_late_entry_takes_a_bye_whose_holder_has_not_begun(event, mae, venue):
    night = event("ABCDE", late_entry=True, venue=venue)
    joining.register(night.pk, mae)
    # In a hall B and C may be playing already, so the bye that is taken is A's.
    assert night.calls == {"upcard": ["CMae", "DE"], "hall": ["AMae", "BC", "DE"]}[venue]
    night.favourites_win()
    assert night.champion == "A"


def test_a_late_entry_is_refused_when_no_bye_is_left(event, mae):
    night = event("ABC", late_entry=True)
    night.play("BC")
    with pytest.raises(Refusal, match="no bye left"):
        joining.register(night.pk, mae)
    assert not night.tournament.entries.filter(player=mae).exists()


def test_seeding_by_rating_puts_the_unrated_last(event):
    for name, rating in {"A": 0, "B": None, "C": 1900, "D": 1500}.items():
        member(name, rating=rating)
    night = event("ABCD", seeding="rating")
    assert "".join(map(str, night.tournament.entries.all())) == "CDAB"


def test_a_bracket_of_128_is_shown_in_sections_that_fit_a_page(event, tess, signed_in):
    night = event([f"P{number}" for number in range(128)])
    page = signed_in(tess).get(night.tournament.get_absolute_url()).text
    assert page.count('class="slot"') == 127
    assert "Section 4 of 4" in page
    assert "The later rounds Semi-finals Winner of quarter-final 1" in words_in(page)
    run_jobs()
    assert night.matches.filter(state=MatchState.CALLED).count() == 64


@pytest.mark.parametrize("format_name", ["single-elimination", DOUBLE])
@pytest.mark.parametrize("size", [19, 32])
def test_a_match_that_an_empty_slot_waits_for_shows_the_desks_number(
    event, tess, signed_in, format_name, size
):
    night, client = event([f"P{number}" for number in range(size)], format_name), signed_in(tess)
    page = client.get(night.tournament.get_absolute_url()).text
    awaited = set(re.findall(r"inner of match (\d+)", page))
    assert awaited
    for number in awaited:
        box = re.search(rf'<li id="match-{number}".*?</li>', page, re.DOTALL)[0]
        assert night.matches.get(number=number).place in words_in(box)
    assert not re.search(r"of (the )?round", page)
    desk = words_in(client.get(f"/desk/{night.pk}/").text)
    assert f"Match {min(map(int, awaited))}." in desk
