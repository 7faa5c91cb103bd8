"""Giving a sanction and lifting one, and who may."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F

from gin import Refusal
from tournaments.audit import log
from tournaments.club import clock
from tournaments.conduct import notice, withdrawal
from tournaments.conduct.models import LONGEST_REASON, SHUTTING_OUT, TIMED, Penalty, Sanction
from tournaments.players import roles
from tournaments.players.models import Player
from tournaments.toolkit import broadcast
from tournaments.toolkit.text import one_line


def give(
    staff: Player, player: Player, penalty: Penalty, reason: str, length: timedelta | None = None
) -> Sanction:
    """Call it outside any transaction: it commits, and only then takes tournaments' locks."""
    reason = checked_reason(reason)
    if penalty in TIMED and (length is None or length <= timedelta()):
        raise Refusal(f"Say how long the {penalty} lasts.")
    with transaction.atomic(durable=True):
        staff, player = roles.locked(staff, player)
        if why := why_not(staff, player, penalty):
            raise Refusal(why)
        if player.left_at:
            raise Refusal(f"{player} has left the club.")
        _check_is_new(player, penalty, reason)
        if penalty in SHUTTING_OUT:
            roles.check_not_the_last_admin(player)
            Player.objects.filter(pk=player.pk).update(times_shut_out=F("times_shut_out") + 1)
        until = clock.wall() + length if length and penalty in TIMED else None
        sanction = player.sanctions.create(
            penalty=penalty, reason=reason, given_by=staff, until=until
        )
        before = player.sanction_in_words
        take_effect(player)
        detail, after = f"Reason: {reason}", str(sanction)
        log.record(staff, str(penalty.label), player, detail, before=before, after=after)
    if penalty in SHUTTING_OUT:
        withdrawal.withdraw(sanction.pk)
    return sanction


@transaction.atomic
def lift(staff: Player, sanction: Sanction, reason: str) -> None:
    reason = checked_reason(reason)
    staff, player = roles.locked(staff, sanction.player)
    sanction = player.sanctions.get(pk=sanction.pk)
    if why := why_not_lift(staff, sanction):
        raise Refusal(why)
    sanction.lifted_by, sanction.lifted_at, sanction.lifted_because = staff, clock.wall(), reason
    sanction.acknowledged = False
    sanction.save()
    take_effect(player)
    verb, detail = f"lifted-{sanction.penalty}", f"Reason: {reason}"
    log.record(staff, verb, player, detail, before=str(sanction), after=player.sanction_in_words)


def why_not(staff: Player, player: Player, penalty: str) -> str:
    """Empty if they may."""
    if not staff.is_staff or staff.is_shut_out:
        return "Only a TD or an admin can do that."
    if staff == player:
        return "Nobody gives or lifts a sanction of their own. Ask an admin."
    if player.is_house or player.is_guest:
        return f"{player} has no login, so cannot be sanctioned."
    if player.is_staff and not staff.is_admin:
        return "Only an admin deals with the conduct of a TD or an admin."
    if penalty in SHUTTING_OUT and not staff.is_admin:
        return "Suspensions and bans are for an admin."
    return ""


def why_not_lift(staff: Player, sanction: Sanction) -> str:
    """Empty if they may."""
    if not sanction.is_in_force:
        return f"That {sanction.penalty} has ended already."
    if sanction.given_by.is_admin and not staff.is_admin:
        return f"An admin gave that {sanction.penalty}, so only an admin can lift it."
    return why_not(staff, sanction.player, sanction.penalty)


def checked_reason(reason: str) -> str:
    reason = one_line(reason)
    if not reason:
        raise Refusal("Give a reason. The member is shown it.")
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"A reason has at most {LONGEST_REASON} characters.")
    return reason


def _check_is_new(player: Player, penalty: Penalty, reason: str) -> None:
    """So a form sent twice, or by two people at once, gives one sanction."""
    in_force = player.sanctions.in_force()
    if penalty is Penalty.WARNING:
        if in_force.filter(penalty=penalty, reason=reason, acknowledged=False).exists():
            raise Refusal(f"{player} has that very warning waiting to be read.")
    elif same := in_force.filter(penalty__in=(penalty, Penalty.BAN)).first():
        raise Refusal(f"{player} is already {same}. To change that, lift it first.")


def take_effect(player: Player) -> None:
    """Copy what is in force to the player's row, and have their open pages read it."""
    # After a merge there may be two of a kind, and the longer one counts.
    in_force = {each.penalty: each for each in player.sanctions.in_force().order_by("until")}
    mute, suspension = in_force.get(Penalty.MUTE), in_force.get(Penalty.SUSPENSION)
    shut_out = in_force.get(Penalty.BAN, suspension)
    Player.objects.filter(pk=player.pk).update(
        muted_until=mute.until if mute else None,
        muted_because=mute.reason if mute else "",
        suspended_until=suspension.until if suspension else None,
        is_banned=Penalty.BAN in in_force,
        shut_out_because=shut_out.reason if shut_out else "",
    )
    player.refresh_from_db()
    broadcast.changed(broadcast.player_group(player.pk), notice.REGION)
