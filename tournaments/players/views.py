from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from gin import Refusal
from tournaments.players import roles
from tournaments.players.access import asker
from tournaments.players.models import Player, Role
from tournaments.toolkit.posts import go_back, refusals_shown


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


@require_safe
def no_password(request: HttpRequest) -> HttpResponse:
    """Where allauth sends someone who has none to change, such as a visitor to the demo."""
    messages.info(request, "This account has no password. An admin can give you a link to set one.")
    return redirect("lobby")
