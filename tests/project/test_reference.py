"""The reference page against the product: nothing public is unlisted, and nothing listed gone."""

import re
from pathlib import Path

import pytest
from django.urls import resolve
from django.utils.text import slugify

import gin
from tournaments.api.v1 import api
from tournaments.project.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "reference.md").read_text()


def rows(heading):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = [line.strip("| ").split(" | ") for line in section.splitlines() if line[:2] == "| "]
    return {first: " ".join(rest) for first, *rest in cells}


def coded(text):
    return re.findall("`([^`]+)`", text)


def test_every_command_is_listed_with_its_flags(capsys):
    listed = {coded(name)[0]: coded(rest) for name, rest in list(rows("Commands").items())[1:]}
    found = {}
    for command in COMMANDS:
        with pytest.raises(SystemExit):
            main([command, "--help"])
        found[command] = re.findall(r"--[\w-]+", capsys.readouterr().out.split("\n\n")[0])
    assert listed == found


def test_every_setting_is_listed():
    source = "".join(path.read_text() for path in (ROOT / "tournaments/project").glob("*.py"))
    read = set(re.findall(r'env(?:iron)?\.\w+\("([A-Z_]+)"', source)) - {"DJANGO_SETTINGS_MODULE"}
    assert {name for names in rows("Settings") for name in coded(names)} == read


def test_every_listed_address_is_a_route():
    listed = coded(" ".join(rows("Addresses").values()))
    assert len({resolve(re.sub("[A-Z]+", "1", path)).url_name for path in listed}) == len(listed)


def test_the_apis_addresses_and_fields_are_listed():
    schema, listed = api.get_openapi_schema(), rows("The API")
    paths = {re.sub(r"{\w+}", "ID", path.removeprefix("/api/v1/")) for path in schema["paths"]}
    assert {path for paths in listed for path in coded(paths)} - {"/api/v1/"} == paths
    for name, model in schema["components"]["schemas"].items():
        if "properties" in model and not name.startswith(("Paged", "Input")):
            assert coded(listed[name]) == list(model["properties"])


def test_what_gin_exports_is_listed():
    listed = dict(list(rows("Python").items())[1:])
    assert sorted(name for names in listed for name in coded(names)) == sorted(gin.__all__)
    hooks = [name for name in vars(gin.Validator) if not name.startswith("_")]
    assert coded(listed["`Validator`"]) == hooks
    for kind in ("Card", "Suit", "Meld", "Verdict"):
        assert all(hasattr(getattr(gin, kind), name) for name in coded(listed[f"`{kind}`"]))


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_every_link_in_the_manual_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            assert anchor in map(slugify, re.findall("^#+ (.*)", target.read_text(), re.MULTILINE))
