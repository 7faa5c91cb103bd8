"""Leaving the club. Results stay, under a neutral name."""

from django.db import transaction

from gin import Refusal
from tournaments.audit import log
from tournaments.casual import invitations
from tournaments.membership import closing, naming, records, relations, scrubbing
from tournaments.players import roles
from tournaments.players.models import Player
from tournaments.players.signals import records_changed


def leave(actor: Player, player: Player) -> Player:
    """Call it outside any transaction: it commits, and only then withdraws them from play."""
    with transaction.atomic(durable=True):
        (player,) = records.locked_with_events(player)
        if actor != player:
            roles.check_still_admin(actor)
        check_may_leave(actor, player)
        is_sanctioned = player.is_muted or player.is_shut_out
        detail = (
            f"They were {player.sanction_in_words}, which stays in force." if is_sanctioned else ""
        )
        before = "guest" if player.is_guest else player.get_role_display().lower()
        invitations.end_all(player)
        naming.give_neutral_name(player, naming.FORMER_MEMBER)
        scrubbing.scrub(player)
        player.former_names.update(name="")
        relations.leave(player)
        closing.close(player)
        verb = "left" if actor == player else "removed-from-club"
        log.record(actor, verb, player, detail, before=before, after=player.name)
        records_changed.send(Player, player_ids=[player.pk])
    closing.withdraw(player.pk)
    closing.drop_sessions(player)
    return player


def check_may_leave(actor: Player, player: Player) -> None:
    if actor != player and player.can_sign_in:
        raise Refusal(f"{player} can sign in, so leaving is their own choice, under My account.")
    if actor == player and player.is_shut_out:
        raise Refusal(f"You are {player.sanction_in_words}. Ask an admin to remove your record.")
    if actor == player:
        roles.check_not_the_last_admin(player)
