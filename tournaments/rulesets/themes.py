"""The rule-sets that can be scheduled: those built in, and any that other packages install."""

from gin.options import Options
from gin.refusal import Refusal, quoted
from tournaments.rulesets import registry
from tournaments.rulesets.ruleset import RuleSet, from_data

GIN_ONLY = Options(no_knock=True)

STANDARD = RuleSet(
    slug="standard",
    name="Plain Gin",
    sentence="Knock with 10 deadwood or less, or go gin.",
    key_phrase="10 deadwood or less",
)

BUILT_IN = (
    RuleSet(
        slug="threes-a-crowd",
        name="3's A Crowd",
        sentence="Your gin must be sets only. No knocking.",
        key_phrase="sets only",
        penalty="A gin with a run in it is an automatic DQ.",
        example="9s 9h 9d 9c Ks Kh Kc 4s 4d 4c",
        counterexample="9s 9h 9d 9c Ks Kh Kc 4d 5d 6d",
        options=GIN_ONLY,
        validators=({"name": "only-sets"},),
    ),
    RuleSet(
        slug="evil-gin",
        name="Evil Gin",
        sentence="Your game score must never end in 6. No knocking.",
        key_phrase="never end in 6",
        penalty=(
            "A score that ends in 6 loses the match at once, even if it reached the target. "
            "That is a loss, not a DQ."
        ),
        options=GIN_ONLY,
        validators=({"name": "score-never-ends-in", "digit": 6},),
    ),
    RuleSet(
        slug="garden-gin",
        name="Garden Gin",
        sentence="Your gin must include a run of at least 4 spades. No knocking.",
        key_phrase="at least 4 spades",
        penalty="A gin without that run is refused, and play goes on.",
        example="5s 6s 7s 8s Qh Qd Qc 2d 3d 4d",
        counterexample="5s 6s 7s Qs Qh Qd Qc 2d 3d 4d",
        options=GIN_ONLY,
        validators=({"name": "needs-run", "suit": "spades", "length": 4},),
    ),
    RuleSet(
        slug="runaway-gin",
        name="Runaway Gin",
        sentence="Your gin must be runs only. No knocking.",
        key_phrase="runs only",
        penalty="A gin with a set in it is an automatic DQ.",
        example="3h 4h 5h 6h 9c Tc Jc As 2s 3s",
        counterexample="3h 4h 5h 6h 9c Tc Jc 8s 8h 8d",
        options=GIN_ONLY,
        validators=({"name": "only-runs"},),
    ),
    RuleSet(
        slug="no-knock",
        name="No Knock Gin",
        sentence="Only gin ends a hand. No knocking.",
        key_phrase="Only gin",
        example="3h 4h 5h 6h Js Jd Jc 7s 7d 7c",
        options=GIN_ONLY,
        either_may_report=True,
    ),
    STANDARD,
    RuleSet(
        slug="oklahoma",
        name="Oklahoma Gin",
        sentence="The first upcard sets the knock limit, and a spade doubles the hand.",
        key_phrase="first upcard",
        options=Options(oklahoma=True),
    ),
)


def all_themes() -> dict[str, RuleSet]:
    themes = {theme.slug: theme for theme in BUILT_IN}
    for slug, point in sorted(registry.installed(registry.THEMES).items()):
        themes.setdefault(slug, from_data({**point.load(), "slug": slug}))
    return themes


def theme(slug: str) -> RuleSet:
    themes = all_themes()
    if slug not in themes:
        raise Refusal(f"There is no theme {quoted(slug)}. There are: {', '.join(themes)}.")
    return themes[slug]
