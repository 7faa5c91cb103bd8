from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from gin import Refusal
from tournaments.desk.result_forms import FirstResultForm
from tournaments.events.models import Match, Venue
from tournaments.events.results import scorekeeping
from tournaments.events.scheduling import listing
from tournaments.players.access import asker
from tournaments.players.models import Role
from tournaments.toolkit.posts import form_page, posted


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    asker(request, Role.SCOREKEEPER)
    listed = listing.ahead().exclude(venue=Venue.UPCARD)
    return render(request, "desk/scorekeeping.html", {"listed": listed})


@form_page
def result(request: HttpRequest, match_id: int) -> HttpResponse:
    player = asker(request, Role.SCOREKEEPER)
    match = get_object_or_404(Match.objects.in_full(), pk=match_id)
    form = FirstResultForm(match, posted(request))
    if form.is_valid():
        try:
            scorekeeping.enter(match.pk, player, form.outcome, "", form.cleaned_data["seen"])
        except Refusal as refusal:
            match = Match.objects.in_full().get(pk=match_id)
            # They have now been told, so sending it again is their considered word.
            form = FirstResultForm(match, request.POST.dict() | {"seen": match.revision})
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"{form.outcome.in_words(match)}.")
            return redirect("desk-scores", match.stage.tournament_id)
    context = {
        "tournament": match.tournament,
        "match": match,
        "form": form,
        "is_open": scorekeeping.open_to(player).filter(pk=match.pk).exists(),
    }
    return render(request, "desk/result.html", context)
