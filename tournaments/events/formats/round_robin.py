"""Everyone meets everyone once."""

MOST_PLAYERS = 64


def schedule(entrants: int) -> list[list[tuple[int, int]]]:
    """Rounds of pairs of seeds, the best seed's match first. In an odd field one sits out of each.

    The seeds stand in a circle of odd size, and a round pairs those whose seeds have the same sum
    around it. The sums count down to 3, so seeds 1 and 2 meet last.
    """
    if entrants < 2:
        return []
    circle = entrants if entrants % 2 else entrants - 1
    return [_round(entrants, circle, total) for total in range(circle + 2, 2, -1)]


def _round(entrants: int, circle: int, total: int) -> list[tuple[int, int]]:
    pairs = []
    for seed in range(1, circle + 1):
        other = (total - seed - 1) % circle + 1
        if seed < other:
            pairs.append((seed, other) if (seed + other) % 2 else (other, seed))
        elif seed == other and entrants > circle:
            # The last seed of an even field stands outside, and meets whoever is left over.
            pairs.append((seed, entrants) if 2 * seed <= entrants else (entrants, seed))
    return pairs
