"""A page as the words and the cards on it."""

import re
from html import unescape

from gin.cards import DECK
from tournaments.tables.pages import display
from tournaments.tables.playing.loading import snapshot

SPELLINGS = {word: card for card in DECK for word in (card.code, card.label, card.name)}
ANY_SPELLING = re.compile(rf"(?<!\w)({'|'.join(SPELLINGS)})(?!\w)")


def cards_named(text):
    """In any spelling that the product has."""
    return {SPELLINGS[found] for found in ANY_SPELLING.findall(text)}


def words_in(html):
    without_emphasis = re.sub(r"</?(b|i|em|code|bdi)>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", without_emphasis)).split())


def table_html(table, seat):
    return display.render(snapshot(table.pk), seat).html


def table_words(table, seat):
    return words_in(table_html(table, seat))
