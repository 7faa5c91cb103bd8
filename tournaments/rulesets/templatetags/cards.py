from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gin import Card, parse_cards

register = template.Library()
register.filter("as_cards", parse_cards)


@register.filter
def face(card: Card) -> SafeString:
    """A drawn playing card."""
    return _drawn(card, "card")


@cache
def silent_face(card: Card) -> SafeString:
    """For a control that names the card itself, so that a screen reader does not say it twice."""
    return format_html('<span class="card {}" aria-hidden="true">{}</span>', card.suit, card.index)


@register.filter
def chip(card: Card) -> SafeString:
    """A card small enough to stand in a sentence."""
    return _drawn(card, "chip")


@cache
def _drawn(card: Card, size: str) -> SafeString:
    return format_html(
        '<span class="{} {}" role="img" aria-label="{}">{}</span>',
        size,
        card.suit,
        card.name,
        card.index,
    )
