from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from gin import Refusal
from tournaments.club.posts import go_back, refusals_shown
from tournaments.players import names, roles
from tournaments.players.access import asker
from tournaments.players.models import Player, Role


@require_safe
def members(request: HttpRequest) -> HttpResponse:
    asker(request, Role.ADMIN)
    guests, wanted = "guests" in request.GET, request.GET.get("q", "").replace("\0", "").strip()
    members = Player.objects.filter(is_house=False, is_guest=guests)
    if wanted:
        members = members.filter(
            Q(name_key__contains=names.key_of(wanted))
            | Q(full_name__icontains=wanted)
            | Q(email__icontains=wanted)
            | Q(member_number__iexact=wanted)
        )
    page = Paginator(members, 50).get_page(request.GET.get("page"))
    context = {"page": page, "roles": Role.choices, "guests": guests, "wanted": wanted}
    return render(request, "players/members.html", context)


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
