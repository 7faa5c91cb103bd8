"""A table's options in words, read from the same values that the engine enforces."""

from gin.options import Options

MATCH_LENGTHS = [(target, f"Several games, to {target}") for target in (300, 500, 700)]


def length_of(options: Options) -> str:
    if options.multi_game:
        return f"games to {options.game_target}, match to {options.match_target}"
    return f"first to {options.game_target}"


def knocking(options: Options) -> str:
    if options.no_knock:
        return "no knocking"
    if options.oklahoma:
        return "the upcard sets the knock limit"
    return f"knock with {options.knock_limit} or less"


def variations(options: Options) -> list[str]:
    """What a player who knows only the theme would not expect."""
    usual = Options()
    bonuses = options.gin_bonus, options.undercut_bonus
    named = {
        "aces low or high": options.aces_high,
        "big gin": options.big_gin,
        "second pass": options.second_pass,
        "bonuses {} and {}".format(*bonuses): bonuses != (usual.gin_bonus, usual.undercut_bonus),
    }
    return [words for words, applies in named.items() if applies]


def option_rows(options: Options) -> list[tuple[str, str]]:
    bonuses = f"{options.gin_bonus} for gin"
    if options.big_gin:
        bonuses += f", {options.big_gin_bonus} for big gin"
    if not options.no_knock:
        bonuses += f", {options.undercut_bonus} for an undercut"
    if options.oklahoma:
        bonuses += "; a spade upcard doubles the hand"
    return [
        ("Knocking", knocking(options)),
        ("Length", length_of(options)),
        ("Bonuses", bonuses),
        ("Aces", "low or high, and 15 in deadwood" if options.aces_high else "low"),
        ("The stock", "shuffled again once" if options.second_pass else "one pass"),
    ]
