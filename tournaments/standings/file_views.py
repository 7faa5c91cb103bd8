from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.club import clock
from tournaments.events.models import Tournament, TournamentState
from tournaments.events.pages.record import tournament_record
from tournaments.players.access import asker
from tournaments.players.models import Role
from tournaments.standings import files
from tournaments.standings.models import Meeting, Season
from tournaments.toolkit.downloads import as_download
from tournaments.toolkit.spreadsheets import Spreadsheet

KINDS = ("csv", "xlsx")


@require_safe
def downloads(request: HttpRequest) -> HttpResponse:
    context = {"tab": "downloads", "seasons": Season.objects.all(), "years": _years_of_results()}
    return render(request, "standings/downloads.html", context)


@require_safe
def whole_list(request: HttpRequest, kind: str, make: Callable[[], Spreadsheet]) -> HttpResponse:
    sheet = make()
    return _download(sheet, f"{sheet.title} {timezone.localdate(clock.wall())}", kind)


@require_safe
def season(request: HttpRequest, season_id: int, kind: str) -> HttpResponse:
    shown = get_object_or_404(Season, pk=season_id)
    return _download(files.season(shown), f"Season {shown}", kind)


@require_safe
def results(request: HttpRequest, kind: str, year: int | None = None) -> HttpResponse:
    """Members take a year at a time, because a large club's whole history is slow to write."""
    if year is None:
        asker(request, Role.ADMIN)
    elif not 1900 < year < 9000:
        raise Http404
    return _download(files.results(year), f"Results {year or ''}", kind)


@require_safe
@never_cache
def record(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    if tournament.state != TournamentState.FINISHED:
        messages.info(request, "A tournament has its record once it is finished.")
        return redirect(tournament)
    name = f"{slugify(tournament.name) or 'tournament'}-{tournament.pk}.json"
    return as_download(JsonResponse(tournament_record(tournament, asker(request))), name)


def _download(sheet: Spreadsheet, name: str, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    return sheet.download(slugify(name), kind)


def _years_of_results() -> list[int]:
    moments = Meeting.objects.values_list("at", flat=True)
    first, last = moments.first(), moments.last()
    if first is None or last is None:
        return []
    return list(range(timezone.localdate(last).year, timezone.localdate(first).year - 1, -1))
