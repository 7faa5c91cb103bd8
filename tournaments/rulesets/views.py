from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.rulesets import catalogue
from tournaments.rulesets.rules_page import PostedRules


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rulesets/index.html", {"themes": catalogue.on_offer().values()})


@login_not_required
@require_safe
def posted_rules(request: HttpRequest, slug: str) -> HttpResponse:
    theme = catalogue.ever_offered().get(slug)
    if theme is None:
        raise Http404
    return render(request, "rulesets/theme.html", {"theme": theme, "rules": PostedRules(theme)})
