"""The table options that change how hands are played and scored."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

from gin.refusal import Refusal, quoted

ACES_LOW = "low"
ACES_LOW_OR_HIGH = "low-or-high"

_RANGES = {
    "knock_limit": (0, 10),
    "gin_bonus": (0, 1000),
    "undercut_bonus": (0, 1000),
    "big_gin_bonus": (0, 1000),
    "game_target": (1, 1000),
    "match_target": (1, 10_000),
}


@dataclass(frozen=True, slots=True)
class Options:
    knock_limit: int = 10
    oklahoma: bool = False
    no_knock: bool = False
    aces: str = ACES_LOW
    gin_bonus: int = 25
    undercut_bonus: int = 25
    big_gin: bool = False
    big_gin_bonus: int = 31
    second_pass: bool = False
    game_target: int = 100
    multi_game: bool = False
    match_target: int = 500

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is bool and not isinstance(value, bool):
                raise Refusal(f"The option {field.name} is true or false, not {quoted(value)}.")
            if field.type is int:
                low, high = _RANGES[field.name]
                if type(value) is not int or not low <= value <= high:
                    raise Refusal(
                        f"The option {field.name} is a whole number from {low} to {high}, "
                        f"not {quoted(value)}."
                    )
        if self.aces not in (ACES_LOW, ACES_LOW_OR_HIGH):
            raise Refusal(
                f"Aces are “{ACES_LOW}” or “{ACES_LOW_OR_HIGH}”, not {quoted(self.aces)}."
            )
        if self.oklahoma and self.no_knock:
            raise Refusal(
                "Oklahoma cannot be combined with no knocking: its upcard sets the knock limit."
            )

    @property
    def aces_high(self) -> bool:
        return self.aces == ACES_LOW_OR_HIGH

    def changed(self, changes: Mapping[str, Any]) -> Self:
        if not isinstance(changes, Mapping):
            raise Refusal(f"Options are an object of names and values, not {quoted(changes)}.")
        known = [field.name for field in fields(self)]
        for name in changes:
            if name not in known:
                raise Refusal(f"There is no option {quoted(name)}. Use {', '.join(known)}.")
        return replace(self, **changes)

    def differences(self, base: "Options") -> dict[str, Any]:
        """What `base.changed` needs to give these options."""
        return {name: value for name, value in asdict(self).items() if value != getattr(base, name)}
