import pytest
from django.utils.html import escape

from tests.support.cards import mask
from tournaments.rulesets.themes import BUILT_IN


@pytest.mark.parametrize("theme", BUILT_IN, ids=lambda theme: theme.slug)
def test_each_theme_posts_its_rule_with_true_examples(time, client, theme):
    assert f"/rules/{theme.slug}/" in client.get("/rules/").text
    page = client.get(f"/rules/{theme.slug}/")
    assert escape(theme.sentence) in page.text
    if theme.example:
        way = theme.rules.arrange(mask(theme.example))
        assert (way.deadwood, theme.rules.judge_gin(way.melds).allowed) == (0, True)
    if theme.counterexample:
        assert page.context["rules"].counterexample.deadwood == 0
        assert not page.context["rules"].verdict.allowed
    assert ("This one does not" in page.text) == (theme in BUILT_IN[:4] or "Face" in theme.name)


def test_an_unknown_theme_has_no_page(time, client):
    assert client.get("/rules/canasta/").status_code == 404
