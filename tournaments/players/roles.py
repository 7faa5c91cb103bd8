from django.db import transaction

from gin import Refusal
from tournaments.audit import log
from tournaments.players.models import Player, Role


@transaction.atomic
def appoint(admin: Player, player: Player, role: Role) -> None:
    # Locked, so that two admins who step down together cannot leave the club without one.
    admins = list(Player.objects.select_for_update(no_key=True).filter(role=Role.ADMIN))
    if admin not in admins:
        raise Refusal("Only an admin can change roles.")
    if player.is_house:
        raise Refusal("A house player cannot be staff.")
    if player.is_guest:
        raise Refusal("A guest has no login, so cannot be staff.")
    if admins == [player] and role is not Role.ADMIN:
        raise Refusal("The club needs an admin. Make someone else an admin first.")
    log.record(admin, "changed-role", player, f"{player.role} to {role}")
    Player.objects.filter(pk=player.pk).update(role=role)
