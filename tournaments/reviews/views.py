from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gin import Refusal
from tournaments.events.models import Match, Tournament, TournamentState
from tournaments.events.scheduling import listing
from tournaments.players.access import asker
from tournaments.players.models import Role
from tournaments.reviews import appeals, bracket_review, evidence, pages, previews, rulings
from tournaments.reviews.forms import QueueFilter, ReasonForm, StatementForm
from tournaments.reviews.models import Case, Screenshot
from tournaments.reviews.pages import CasePage, QueuePage
from tournaments.toolkit.posts import go_back, refusals_shown

_SLOTS_A_PAGE = 256


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    staff = asker(request, Role.TD)
    live = QueuePage(staff, QueuePage.filters_of(QueueFilter(request.GET)))
    to_certify = listing.past().filter(state=TournamentState.FINISHED, certified_at=None)[:5]
    return render(request, "reviews/queue.html", {"live": live, "to_certify": to_certify})


@never_cache
@require_safe
def case(request: HttpRequest, case_id: int) -> HttpResponse:
    return _case_page(request, case_id)


@require_safe
def latest_case(request: HttpRequest, match_id: int) -> HttpResponse:
    asker(request, Role.TD)
    match = get_object_or_404(Match, pk=match_id)
    return redirect(match.cases.last() or match.tournament)


@require_POST
def accept(request: HttpRequest, case_id: int) -> HttpResponse:
    with refusals_shown(request):
        appeals.accept(_admitted(request, case_id).pk, asker(request))
    return go_back(request)


@require_POST
def appeal(request: HttpRequest, case_id: int) -> HttpResponse:
    """One press, so that nobody has to type against the clock. The statement can follow."""
    case = _admitted(request, case_id)
    with refusals_shown(request):
        appeals.appeal(case.pk, asker(request), "")
        messages.success(request, "Your appeal is made. Now tell staff what happened.")
    return redirect(f"{case.get_absolute_url()}#answer")


@require_POST
def state(request: HttpRequest, case_id: int) -> HttpResponse:
    """An appeal, or a further statement."""
    case, player = _admitted(request, case_id), asker(request)
    form, is_appeal = StatementForm(case, request.POST, request.FILES), "appeal" in request.POST
    if form.is_valid():
        text, pictures = form.cleaned_data["text"], form.cleaned_data.get("screenshots", [])
        try:
            (appeals.appeal if is_appeal else appeals.add_statement)(
                case.pk, player, text, pictures
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Staff have your appeal." if is_appeal else "That is added.")
            return redirect(case)
    return _case_page(request, case_id, statement_form=form)


@require_POST
def rule(request: HttpRequest, case_id: int) -> HttpResponse:
    staff, case = asker(request, Role.TD), get_object_or_404(Case, pk=case_id)
    form = ReasonForm(request.POST)
    if form.is_valid():
        key, _, mark = request.POST.get("ruling", "").partition(":")
        try:
            rulings.rule(case.pk, staff, key, form.cleaned_data["reason"], mark)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Your ruling is made, and both players have been told.")
            return redirect(case)
    return _case_page(request, case_id, reason_form=form)


@never_cache
@require_safe
def preview(request: HttpRequest, case_id: int, key: str) -> HttpResponse:
    staff, case = asker(request, Role.TD), get_object_or_404(pages.in_full(), pk=case_id)
    with refusals_shown(request):
        board = previews.whole_bracket(case, staff, key)
        option = next(each for each in rulings.options(case) if each.key == key)
        return render(
            request, "reviews/preview.html", {"case": case, "option": option, "board": board}
        )
    return redirect(case)


@never_cache
@require_safe
def screenshot(request: HttpRequest, case_id: int, screenshot_id: int) -> HttpResponse:
    case = _admitted(request, case_id)
    found = get_object_or_404(Screenshot, pk=screenshot_id, statement__case=case)
    return HttpResponse(bytes(found.image), content_type=found.content_type)


@require_safe
def review_bracket(request: HttpRequest, tournament_id: int) -> HttpResponse:
    asker(request, Role.TD)
    return _review_page(request, get_object_or_404(Tournament, pk=tournament_id), ReasonForm())


@require_POST
def certify(request: HttpRequest, tournament_id: int) -> HttpResponse:
    admin, event = asker(request, Role.ADMIN), get_object_or_404(Tournament, pk=tournament_id)
    with refusals_shown(request):
        bracket_review.certify(event.pk, admin)
    return redirect("review-bracket", event.pk)


@require_POST
def reopen(request: HttpRequest, tournament_id: int) -> HttpResponse:
    admin, event = asker(request, Role.ADMIN), get_object_or_404(Tournament, pk=tournament_id)
    form = ReasonForm(request.POST)
    if not form.is_valid():
        return _review_page(request, event, form)
    with refusals_shown(request):
        bracket_review.reopen(event.pk, admin, form.cleaned_data["reason"])
    return redirect("review-bracket", event.pk)


def _admitted(request: HttpRequest, case_id: int) -> Case:
    case = get_object_or_404(pages.in_full(), pk=case_id)
    pages.admit(case, asker(request))
    return case


def _case_page(request: HttpRequest, case_id: int, **forms: Any) -> HttpResponse:
    player = asker(request)
    appeals.settle(_admitted(request, case_id).pk)
    live = CasePage(player, case_id)
    case, party = live.case, live.case.party_of(player)
    context: dict[str, Any] = {
        "live": live,
        "case": case,
        "tournament": case.match.tournament,
        "hand": evidence.last_hand(case),
        "moments": evidence.moments(case),
        "chat": evidence.chat(case),
        "party": party,
        "statement_form": StatementForm(case),
        "reason_form": ReasonForm(),
    }
    if party:
        context["may_appeal"] = not appeals.why_no_appeal(case, party)
        context["may_state"] = appeals.takes_statements(case)
    else:
        context["why_not"] = rulings.why_not(case, player)
        context["previews"] = [] if context["why_not"] else previews.of_each(case, player)
    return render(request, "reviews/case.html", context | forms)


def _review_page(request: HttpRequest, tournament: Tournament, form: ReasonForm) -> HttpResponse:
    matches = Match.objects.in_full().filter(stage__tournament=tournament)
    had_players = matches.exclude(first=None, second=None)
    page = Paginator(had_players, _SLOTS_A_PAGE).get_page(request.GET.get("page"))
    form.fields["reason"].label = "Reason, for the log"
    context = {
        "tournament": tournament,
        "flags": bracket_review.flags(tournament),
        "page": page,
        "slots": bracket_review.slots(list(page)),
        "form": form,
    }
    return render(request, "reviews/bracket.html", context)
