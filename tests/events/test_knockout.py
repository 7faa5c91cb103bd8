import pytest

from tournaments.events.formats.knockout import occupant, single_elimination, standings


def test_eight_players_get_the_standard_seeding():
    first_round = [pairing.slots for pairing in single_elimination(8) if pairing.round == 1]
    assert [(a.number, b.number) for a, b in first_round] == [(1, 8), (4, 5), (2, 7), (3, 6)]


@pytest.mark.parametrize("count", range(2, 34))
def test_byes_go_to_the_top_seeds_and_favourites_meet_last(count):
    seeded, pairings = list(range(1, count + 1)), single_elimination(count)
    winners, byes = {}, []
    for pairing in pairings:
        players = [each for slot in pairing.slots if (each := occupant(slot, seeded, winners))]
        winners[pairing.number] = min(players)
        if len(players) == 1:
            byes += players
            assert pairing.round == 1
    assert sorted(byes) == seeded[: len(pairings) + 1 - count]
    assert players == [1, 2]
    assert standings(pairings, seeded, winners) == seeded


def test_standings_go_by_the_round_reached():
    assert standings(single_elimination(4), list("ABCD"), {1: "D", 2: "B", 3: "D"}) == list("DBAC")
