from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from gin import Refusal
from tournaments.club.posts import go_back, refusals_shown
from tournaments.players import roles
from tournaments.players.access import asker
from tournaments.players.models import Player, Role


@require_safe
def members(request: HttpRequest) -> HttpResponse:
    asker(request, Role.ADMIN)
    members = Player.objects.filter(is_house=False, is_guest=False)
    page = Paginator(members, 50).get_page(request.GET.get("page"))
    return render(request, "players/members.html", {"page": page, "roles": Role.choices})


@require_POST
def change_role(request: HttpRequest, player_id: int) -> HttpResponse:
    admin = asker(request, Role.ADMIN)
    player = get_object_or_404(Player, pk=player_id)
    with refusals_shown(request):
        if request.POST.get("role") not in Role.values:
            raise Refusal("Choose Member, Scorekeeper, TD or Admin.")
        role = Role(request.POST["role"])
        roles.appoint(admin, player, role)
        messages.success(request, f"{player}’s role is now {role.label}.")
        if player == admin:
            return redirect("lobby")
    return go_back(request)
