import doctest
import re
import shlex
from pathlib import Path

from tests.support.processes import upcard

COMMANDS = Path(__file__).parents[2] / "docs" / "commands.md"


def test_the_library_examples_are_true():
    failed, attempted = doctest.testfile(str(COMMANDS), module_relative=False)
    assert (failed, attempted) == (0, 3)


def test_the_terminal_example_is_true():
    command, output = re.search(
        r"\$ upcard (.*?)\n(.*?)```", COMMANDS.read_text(), re.DOTALL
    ).groups()
    assert upcard(*shlex.split(command)).stdout == output
