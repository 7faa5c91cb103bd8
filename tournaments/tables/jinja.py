"""What the table's Jinja templates may call. They borrow every shared part from Django's."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from jinja2 import Environment, Undefined, pass_context
from jinja2.runtime import Context

from tournaments.club.templatetags import look
from tournaments.live.pages import plain_fragment
from tournaments.rulesets.templatetags import cards, wording


def environment(**options: Any) -> Environment:
    options |= {"undefined": Undefined, "keep_trailing_newline": True}
    made = Environment(**options)
    made.globals |= {"icon": look.icon, "ring": look.ring}
    made.globals |= {"url": _url, "part": _part, "in_django": _in_django}
    made.filters |= {"epoch": look.epoch, "short_seal": wording.short_seal}
    made.filters |= {"face": cards.face, "chip": cards.chip}
    return made


@lru_cache(maxsize=4096)
def _url(name: str, *arguments: int) -> str:
    return reverse(name, args=arguments)


def _part(template: str, **values: Hashable) -> str:
    return plain_fragment(template, **values).html


@pass_context
def _in_django(context: Context, template: str) -> SafeString:
    return render_to_string(template, dict(context.get_all()))
