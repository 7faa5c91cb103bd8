"""Finds what installed packages, Upcard among them, offer through entry points."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from gin import Refusal, Validator
from gin.refusal import quoted

VALIDATORS = "upcard.validators"
THEMES = "upcard.themes"


@cache
def installed(group: str) -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=group)}


def make_validator(name: str, parameters: Mapping[str, Any]) -> Validator:
    known = installed(VALIDATORS)
    if name not in known:
        raise Refusal(
            f"No validator {quoted(name)} is installed. There are: {', '.join(sorted(known))}."
        )
    try:
        validator: Validator = known[name].load()(**parameters)
    except (TypeError, ValueError) as error:
        raise Refusal(f"The validator {name} cannot take those parameters: {error}.") from None
    return validator
