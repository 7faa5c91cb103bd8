"""Every theme that the club can play: those that need no database, and then its own."""

from gin import Refusal
from gin.refusal import quoted
from tournaments.rulesets import themes
from tournaments.rulesets.models import ClubTheme, ThemeState
from tournaments.rulesets.ruleset import RuleSet


def on_offer() -> dict[str, RuleSet]:
    return _with_own(ThemeState.PUBLISHED)


def ever_offered() -> dict[str, RuleSet]:
    """A retired theme keeps its rules page, and what was scheduled with it goes on."""
    return _with_own(ThemeState.PUBLISHED, ThemeState.RETIRED)


def choices() -> list[tuple[str, str]]:
    return [(slug, theme.name) for slug, theme in on_offer().items()]


def theme(slug: str) -> RuleSet:
    found = ever_offered().get(slug)
    if found is None:
        raise Refusal(f"There is no theme {quoted(slug)}.")
    return found


def _with_own(*states: str) -> dict[str, RuleSet]:
    own = {row.slug: row.ruleset for row in ClubTheme.objects.filter(state__in=states)}
    return themes.all_themes() | own
