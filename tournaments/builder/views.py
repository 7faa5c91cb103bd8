from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from gin import Refusal
from tournaments.builder import drafts, files, sampling
from tournaments.builder.forms import Editor, ImportForm, after_press, data_of
from tournaments.players.access import asker
from tournaments.players.models import Player, Role
from tournaments.rulesets import themes
from tournaments.rulesets.composing import parts_of
from tournaments.rulesets.models import ClubTheme
from tournaments.rulesets.rules_page import PostedRules
from tournaments.rulesets.ruleset import RuleSet
from tournaments.toolkit.downloads import as_download
from tournaments.toolkit.posts import form_page, posted, refusals_on, refusals_shown

_BLANK = RuleSet("draft", "", options=themes.GIN_ONLY)


@form_page
def index(request: HttpRequest) -> HttpResponse:
    """Its form imports a file, which opens in the editor and is not yet saved."""
    asker(request, Role.TD)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "file"):
            ruleset = files.read(form.cleaned_data["file"].read(files.LARGEST + 1))
            return _editor_page(request, Editor(data_of(ruleset)))
    context = {"own": ClubTheme.objects.all(), "built_in": themes.BUILT_IN, "form": form}
    return render(request, "builder/index.html", context)


@form_page
def edit(request: HttpRequest, theme_id: int | None = None) -> HttpResponse:
    staff = asker(request, Role.TD)
    theme = None if theme_id is None else get_object_or_404(ClubTheme, pk=theme_id)
    if request.method != "POST":
        if theme and not theme.is_draft:
            return redirect(theme)
        ruleset = theme.ruleset if theme else _starting_point(request.GET.get("from"))
        return _editor_page(request, Editor(data_of(ruleset)), theme)
    editor = Editor(after_press(request.POST))
    if "save" in request.POST:
        with refusals_shown(request):
            if editor.ruleset is None:
                raise Refusal(f"Nothing was saved. {editor.fault}")
            return redirect(drafts.save(staff, editor.ruleset, theme_id))
    return _editor_page(request, editor, theme)


@require_safe
def show(request: HttpRequest, theme_id: int) -> HttpResponse:
    asker(request, Role.TD)
    theme = get_object_or_404(ClubTheme, pk=theme_id)
    context = {
        "theme": theme,
        "rules": PostedRules(theme.ruleset),
        "findings": sampling.findings(theme.sample),
        "matches": sampling.MATCHES,
        "turn_seconds": sampling.SECONDS_FOR_A_TURN,
    }
    part = "#sample" if "HX-Request" in request.headers else ""
    return render(request, f"builder/theme.html{part}", context)


@require_POST
def press(
    request: HttpRequest, theme_id: int, act: Callable[[Player, int], None], done: str
) -> HttpResponse:
    staff, theme = asker(request, Role.TD), get_object_or_404(ClubTheme, pk=theme_id)
    with refusals_shown(request):
        act(staff, theme.pk)
        messages.success(request, f"{theme} {done}")
    return redirect("club-themes" if act is drafts.delete else theme)


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    asker(request, Role.TD)
    response = HttpResponse(files.write(_made_of_parts(slug)), "application/json")
    return as_download(response, f"{slug.removeprefix('club-')}.json")


def _editor_page(
    request: HttpRequest, editor: Editor, theme: ClubTheme | None = None
) -> HttpResponse:
    rules = editor.ruleset and PostedRules(editor.ruleset)
    part = "#preview" if "HX-Request" in request.headers else ""
    context = {"editor": editor, "theme": theme, "rules": rules}
    return render(request, f"builder/edit.html{part}", context)


def _starting_point(slug: str | None) -> RuleSet:
    return replace(_made_of_parts(slug), name="") if slug else _BLANK


def _made_of_parts(slug: str) -> RuleSet:
    known = {theme.slug: theme.ruleset for theme in ClubTheme.objects.all()}
    ruleset = (themes.all_themes() | known).get(slug)
    if ruleset is None or parts_of(ruleset) is None:
        raise Http404
    return ruleset
