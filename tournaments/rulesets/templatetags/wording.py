import re
from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tournaments.rulesets import seals
from tournaments.rulesets.ruleset import RuleSet

register = template.Library()


@register.filter
def posted_sentence(ruleset: RuleSet) -> SafeString:
    phrase = ruleset.key_phrase
    return _every_other_bold(ruleset.sentence.partition(phrase) if phrase else [ruleset.sentence])


@register.filter
def bold_sums(sentence: str) -> SafeString:
    return _every_other_bold(re.split(r"(?<!\w)(\d+(?: [−+×=] \d+)*)(?!\w)", sentence))


@register.filter
def in_fours(seal: str) -> str:
    return seals.in_fours(seal)


@register.filter
def short_seal(seal: str) -> str:
    return seals.in_fours(seal[: seals.SHORT_DIGITS])


def _every_other_bold(parts: Sequence[str]) -> SafeString:
    marked = (
        format_html("<b>{}</b>", part) if place % 2 else part for place, part in enumerate(parts)
    )
    return format_html_join("", "{}", ((part,) for part in marked))
