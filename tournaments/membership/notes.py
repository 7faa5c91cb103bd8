"""Staff notes. The log says that one was written, and never what it said."""

from django.db import transaction

from gin import Refusal
from tournaments.audit import log
from tournaments.membership import records
from tournaments.membership.models import StaffNote
from tournaments.players.models import Player


@transaction.atomic
def write(staff: Player, player: Player, text: str) -> None:
    staff, player = records.locked(staff, player)
    if not staff.is_staff or staff.is_shut_out:
        raise Refusal("Only a TD or an admin can do that.")
    player.staff_notes.create(author=staff, text=text)
    _log(staff, "wrote-note", player, +1)


@transaction.atomic
def remove(staff: Player, note: StaffNote) -> None:
    staff, player = records.locked(staff, note.player)
    if not may_remove(staff, note):
        raise Refusal("Only its writer or an admin can remove a note.")
    deleted, _ = player.staff_notes.filter(pk=note.pk).delete()
    if deleted:
        _log(staff, "removed-note", player, -1)


def may_remove(staff: Player, note: StaffNote) -> bool:
    return staff.is_admin or (staff.is_staff and note.author_id == staff.pk)


def _log(staff: Player, verb: str, player: Player, change: int) -> None:
    now = player.staff_notes.count()
    log.record(staff, verb, player, before=f"notes: {now - change}", after=f"notes: {now}")
