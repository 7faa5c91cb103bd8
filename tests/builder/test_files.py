import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from gin import Refusal
from tests.support.club import own_theme
from tournaments.builder import files
from tournaments.builder.forms import Editor, data_of
from tournaments.rulesets import validators as parts
from tournaments.rulesets.themes import BUILT_IN

GOOD = {"upcard_theme": 1, "name": "Zoë’s", "validators": [{"name": "needs-set", "rank": 7}]}


def with_rule(**rule):
    return json.dumps(GOOD | {"validators": [rule]})


@pytest.mark.parametrize("theme", BUILT_IN[:7], ids=lambda theme: theme.slug)
def test_a_built_in_theme_comes_back_whole_through_a_file_and_the_form(theme):
    read = files.read(files.write(theme).encode())
    assert replace(Editor(data_of(read)).ruleset, slug=theme.slug) == theme


def test_an_exported_theme_is_imported_into_the_editor(tess, signed_in):
    rules = parts.NoRanks([2, 9], consequence="lose"), parts.JudgedByTd("No sighing")
    theme, td = own_theme(tess, *rules), signed_in(tess)
    file = td.get(f"/themes/export/{theme.slug}/")
    assert 'filename="lucky-sevens.json"' in file["Content-Disposition"]
    page = td.post("/themes/", {"file": SimpleUploadedFile("t.json", file.content)})
    assert page.context["editor"].ruleset.rules == theme.ruleset.rules
    assert "is empty" in td.post("/themes/", {"file": SimpleUploadedFile("t.json", b"")}).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_an_editor_saved_it(encoding):
    text = json.dumps(GOOD, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert files.read(text.encode(encoding)).name == "Zoë’s"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"name": oops}', r"not JSON.*line 2, column 9"),
        ("[" * 15_000, "nested too deeply"),
        (" " * 30_000, "at most 20 KB"),
        ('{"hands": []}', "not a theme"),
        (json.dumps(GOOD | {"upcard_theme": 2}), "version “2”"),
        (json.dumps(GOOD | {"rules": []}), "has no “rules”"),
        (json.dumps(GOOD | {"name": 7}), "“name” must be text"),
        (json.dumps(GOOD | {"name": "\ud800"}), "printable"),
        (json.dumps(GOOD | {"options": {"knock_limit": 11}}), "knock_limit is a whole number"),
        (
            json.dumps(GOOD | {"options": {"game_target": 50}}),
            "does not set the option game_target",
        ),
        ('{"upcard_theme": 1, "name": "A", "name": "B"}', "“name” is given twice"),
        (with_rule(name="no-jokers"), "Rule 1 needs a “name”, which is one of: only-sets"),
        (with_rule(name="needs-set"), "Rule 1, needs-set, needs “rank”"),
        (with_rule(name="needs-set", rank=True), "rank is a whole number from 1 to 13, not “True”"),
        (with_rule(name="only-sets", rank=1), "takes no “rank”"),
        (with_rule(name="needs-card", card="Zz"), "Rule 1, needs-card: “Zz” is not a card"),
        (with_rule(name="score-never-hits", score=5, consequence="refuse"), "one of lose, dq"),
        (with_rule(name="no-ranks", ranks=list(range(1, 14))), "No ten cards can satisfy"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_names_its_fault(text, message):
    with pytest.raises(Refusal, match=message):
        files.read(text.encode())


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 14) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@given(st.sampled_from(list(parts.PARTS.values())), st.data())
def test_any_parameters_give_a_theme_or_a_refusal(kind, data):
    given_values = {
        name: data.draw(VALUES)
        for name in kind.parameters()[: -1 if data.draw(st.booleans()) else None]
    }
    with suppress(Refusal):
        assert files.read(with_rule(name=kind.name, **given_values).encode()).sentence


def test_the_file_in_the_manual_is_read():
    manual = (Path(__file__).parents[2] / "docs" / "themes.md").read_text()
    theme = files.read(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1].encode())
    assert theme.penalty == "A gin without that set is an automatic DQ."
