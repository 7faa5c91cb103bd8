from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gin.cards import mask_of, parse_cards
from gin.melds import arrangements
from tournaments.rulesets import posted
from tournaments.rulesets.themes import all_themes


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rulesets/index.html", {"themes": all_themes().values()})


@login_not_required
@require_safe
def posted_rules(request: HttpRequest, slug: str) -> HttpResponse:
    theme = all_themes().get(slug)
    if theme is None:
        raise Http404
    context: dict[str, object] = {"theme": theme, "options": posted.option_rows(theme.options)}
    if theme.example:
        context["example"] = theme.rules.arrange(mask_of(parse_cards(theme.example)))
    if theme.counterexample:
        held = mask_of(parse_cards(theme.counterexample))
        way = arrangements(held, theme.options.aces_high)[0]
        context |= {"counterexample": way, "verdict": theme.rules.judge_gin(way.melds)}
    return render(request, "rulesets/theme.html", context)
