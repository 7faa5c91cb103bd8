class Refusal(ValueError):
    """Something was not done, and nothing changed. The message is fit to show a player."""


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, short and printable enough to stand inside a refusal."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[: limit + 1])
    return f"“{text[:limit]}…”" if len(text) > limit else f"“{text}”"
