from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from tournaments.club.models import Club

View = Callable[[HttpRequest], HttpResponse]


def club_middleware(get_response: View) -> View:
    """Show times in the club's zone. Until the club is set up, serve only the set-up page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # The health check must answer before there is a club, and while the database is down.
        if request.path == reverse("health"):
            return get_response(request)
        club = Club.objects.first()
        vars(request)["club"] = club
        if club is None and request.path != reverse("set-up"):
            return render(request, "club/not_set_up.html")
        with timezone.override(club.time_zone if club else None):
            return get_response(request)

    return middleware
