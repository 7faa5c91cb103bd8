"""A sixth theme from another package: the example in the docs, installed as pip would leave it."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.support.cards import RAGS
from tests.support.processes import upcard

DOCS = (Path(__file__).parents[2] / "docs" / "themes.md").read_text()


@pytest.fixture
def installed(tmp_path):
    (tmp_path / "no_kings.py").write_text(re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1])
    project = tomllib.loads(re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1])["project"]
    metadata = tmp_path / "no_kings-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: no-kings\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n{name} = {target}\n"
            for group, points in project["entry-points"].items()
            for name, target in points.items()
        )
    )
    return {"PYTHONPATH": str(tmp_path)}


def test_its_validator_judges_a_gin(installed):
    hands = "5s 6s 7s 8s Qh Qc Qd 2d 3d 4d", "5s 6s 7s 8s Kh Kc Kd 2d 3d 4d"
    lines = "\n".join(
        json.dumps({"theme": "no-kings", "knocker": hand, "defender": RAGS}) for hand in hands
    )
    answers = upcard("judge", "--jsonl", stdin=lines, **installed).stdout.splitlines()
    assert [json.loads(answer)["outcome"] for answer in answers] == ["gin", "dq"]
    assert (
        "no theme “no-kings”"
        in json.loads(upcard("judge", "--jsonl", stdin=lines).stdout.splitlines()[0])["error"]
    )


def test_house_players_play_a_whole_event_by_it(installed):
    done = upcard("simulate", "--theme=no-kings", "--players=2", "--json", **installed)
    (final,) = json.loads(done.stdout)["matches"]
    assert final["ended"] == "played"
    assert final["hands"][0]["theme"]["validators"] == [{"name": "banned-rank", "rank": 13}]
