"""What a player, or the holder of a score slip, says about a match."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from gin import Refusal
from tournaments.events.models import Match, MatchState, Report
from tournaments.events.pages.forms import RulingForm
from tournaments.events.pages.outcome_form import OutcomeForm
from tournaments.events.results import claims, disputes, elsewhere, reports, storing
from tournaments.players.access import asker
from tournaments.players.models import Player, Role
from tournaments.toolkit.posts import form_page, go_back, posted, refusals_shown


def _match(**which: object) -> Match:
    return get_object_or_404(Match.objects.in_full(), **which)


@require_POST
def report(request: HttpRequest, match_id: int) -> HttpResponse:
    """Elsewhere the button names the winner, since there is no table to ask."""
    match, named = _match(pk=match_id), request.GET.get("winner")
    winner = next((entry for entry in match.entries if str(entry.pk) == named), None)
    with refusals_shown(request):
        if named and winner is None:
            raise Refusal("The TD has changed that match, so nothing was reported.")
        reports.report(match.pk, asker(request), winner)
    return redirect("lobby")


@form_page
def report_in_full(request: HttpRequest, match_id: int) -> HttpResponse:
    """Played elsewhere: either player's report, with the score."""
    match, player = _match(pk=match_id), asker(request)
    form = OutcomeForm(match, posted(request))
    if form.is_valid():
        try:
            elsewhere.report(match.pk, player, form.outcome)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("lobby")
    return render(request, "events/report.html", {"match": match, "form": form})


@require_POST
def agree(request: HttpRequest, report_id: int) -> HttpResponse:
    said = get_object_or_404(Report, pk=report_id)
    with refusals_shown(request):
        elsewhere.agree(said.match_id, asker(request), report_id=said.pk)
    return go_back(request)


@require_POST
def dispute(request: HttpRequest, match_id: int) -> HttpResponse:
    with refusals_shown(request):
        disputes.dispute(_match(pk=match_id).pk, asker(request))
    return redirect("lobby")


@require_POST
def press(request: HttpRequest, match_id: int, act: Callable[[int, Player], None]) -> HttpResponse:
    with refusals_shown(request):
        act(_match(pk=match_id).pk, asker(request))
    return go_back(request)


@login_not_required
@never_cache
@form_page
def slip(request: HttpRequest, key: str) -> HttpResponse:
    match = Match.objects.in_full().filter(slip_key=key).first()
    if match is None:
        return render(request, "events/slip_gone.html", status=404)
    data = posted(request)
    if data and (
        act := {"undo": elsewhere.undo, "agree": elsewhere.agree}.get(data.get("press", ""))
    ):
        with refusals_shown(request):
            act(match.pk, None, key)
        return redirect("slip", key)
    form = OutcomeForm(match, data)
    if form.is_valid():
        with refusals_shown(request):
            elsewhere.report(match.pk, None, form.outcome, key)
        return redirect("slip", key)

    said = claims.standing(match) if match.state == MatchState.ENDED else []
    result = match.results.filter(superseded_at=None).first()
    outcome = claims.outcome_of(said[0]) if said else result and storing.outcome_of(match, result)
    context = {
        "match": match,
        "form": form,
        "read_back": outcome and outcome.in_words(match),
        "may_confirm": said and elsewhere.slip_may_confirm(match, said[0]),
        "from_the_slip": said and said[0].sender is None,
    }
    return render(request, "events/slip.html", context)


@form_page
def ruling(request: HttpRequest, match_id: int) -> HttpResponse:
    staff = asker(request, Role.TD)
    match = _match(pk=match_id, disputed_by__isnull=False)
    form = RulingForm(posted(request))
    if form.is_valid():
        with refusals_shown(request):
            data = form.cleaned_data
            disputes.rule(match.pk, staff, data["decision"] == "uphold", data["reason"])
        if request.GET.get("from") == "desk":
            return redirect("desk", match.stage.tournament_id)
        return redirect(match.tournament)
    # The case has all the evidence. This page serves a dispute that was stored without one.
    if (case := match.cases.last()) and not (form.is_bound and match.is_disputed):
        return redirect(case)
    winner = disputes.in_question(match).winner
    assert winner is not None
    context = {
        "match": match,
        "form": form,
        "winner": winner,
        "nonwinner": match.opponent_of(winner),
        "reports": [
            (each, claims.outcome_of(each).in_words(match)) for each in claims.standing(match)
        ],
    }
    return render(request, "events/ruling.html", context)
