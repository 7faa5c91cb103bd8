"""Cleaning of text that people type or paste. Forms get it from `posts.LineField`."""

import re

# Marks that draw nothing, or that turn the text after them round. The two joiners are not among
# them, since emoji and several scripts need those.
_UNSEEN = re.compile(
    "[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
)
# Control characters other than white space, and surrogates. PostgreSQL refuses some of them.
_CONTROLS = re.compile(r"(?!\s)[\0-\x1f\x7f-\x9f\ud800-\udfff]")


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def one_line(text: str) -> str:
    """With single spaces for all white space, and nothing that could upset the text around it."""
    return " ".join(_CONTROLS.sub("", visible(text)).split())
