from collections.abc import Callable

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from tournaments.club.posts import form_page, go_back, refusals_shown
from tournaments.events import disputes, entries, listing, reports, scheduling
from tournaments.events.forms import RulingForm, ScheduleForm
from tournaments.events.models import Match, Tournament
from tournaments.events.page import TournamentPage
from tournaments.players.access import asker
from tournaments.players.models import Player, Role


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    context = {
        "ahead": listing.ahead(),
        "joined": listing.joined_by(asker(request)),
        "page": Paginator(listing.past(), 20).get_page(request.GET.get("page")),
    }
    return render(request, "events/tournaments.html", context)


@require_safe
def tournament(request: HttpRequest, tournament_id: int) -> HttpResponse:
    return render(
        request, "events/page.html", {"live": TournamentPage(asker(request), tournament_id)}
    )


@form_page
def schedule(request: HttpRequest) -> HttpResponse:
    director = asker(request, Role.TD)
    data = request.POST if request.method == "POST" else None
    form = ScheduleForm(data, instance=Tournament(director=director))
    if form.is_valid():
        with refusals_shown(request):
            return redirect(scheduling.schedule(form.tournament(), form.cleaned_data["house"]))
    return render(request, "events/schedule.html", {"form": form})


@require_POST
def join(request: HttpRequest, tournament_id: int) -> HttpResponse:
    event = get_object_or_404(Tournament, pk=tournament_id)
    with refusals_shown(request):
        entries.register(event.pk, asker(request))
        messages.success(request, f"You have joined {event}. Your match will be called here.")
    return go_back(request)


@form_page
def withdraw(request: HttpRequest, tournament_id: int) -> HttpResponse:
    return _confirmed(request, tournament_id, "withdraw", entries.withdraw, Role.MEMBER)


@form_page
def start_now(request: HttpRequest, tournament_id: int) -> HttpResponse:
    return _confirmed(request, tournament_id, "start", scheduling.bring_forward, Role.TD)


@form_page
def cancel(request: HttpRequest, tournament_id: int) -> HttpResponse:
    return _confirmed(request, tournament_id, "cancel", scheduling.cancel, Role.TD)


def _confirmed(
    request: HttpRequest,
    tournament_id: int,
    page: str,
    act: Callable[[int, Player], None],
    role: Role,
) -> HttpResponse:
    """Show the consequences first, and act on the POST."""
    player = asker(request, role)
    event = get_object_or_404(Tournament, pk=tournament_id)
    if request.method != "POST":
        return render(request, f"events/{page}.html", {"tournament": event})
    with refusals_shown(request):
        act(event.pk, player)
    return redirect(event)


@require_POST
def report(request: HttpRequest, match_id: int) -> HttpResponse:
    with refusals_shown(request):
        reports.report(get_object_or_404(Match, pk=match_id).pk, asker(request))
    return redirect("lobby")


@require_POST
def dispute(request: HttpRequest, match_id: int) -> HttpResponse:
    with refusals_shown(request):
        disputes.dispute(get_object_or_404(Match, pk=match_id).pk, asker(request))
    return redirect("lobby")


@form_page
def ruling(request: HttpRequest, match_id: int) -> HttpResponse:
    staff = asker(request, Role.TD)
    match = get_object_or_404(Match.objects.in_full(), pk=match_id, disputed_by__isnull=False)
    form = RulingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown(request):
            data = form.cleaned_data
            disputes.rule(match.pk, staff, data["decision"] == "uphold", data["reason"])
        return redirect(match.tournament)
    winner, nonwinner = match.as_played()
    context = {"match": match, "form": form, "winner": winner, "nonwinner": nonwinner}
    return render(request, "events/ruling.html", context)
