"""What a sanction stops a member doing. Each check reads afresh, since a request may predate it."""

from collections.abc import Iterable

from django.db.models import Q

from gin import Refusal
from tournaments.club import clock, wording
from tournaments.players.models import Player


def check_may_chat(player: Player) -> None:
    muted = Player.objects.filter(pk=player.pk, muted_until__gt=clock.wall()).first()
    if muted and muted.muted_until:
        raise Refusal(
            f"You are muted until {wording.moment(muted.muted_until)}, so that was not posted. "
            f"You can still play and report results. Reason: {muted.muted_because}"
        )


def check_may_play(players: Iterable[Player]) -> None:
    """Refuse anyone suspended, banned or gone. It does not say which, as others may read it."""
    shut_out = Q(is_banned=True) | Q(suspended_until__gt=clock.wall()) | Q(left_at__isnull=False)
    if player := Player.objects.filter(shut_out, pk__in=[each.pk for each in players]).first():
        raise Refusal(f"{player} cannot play at the club just now.")


def why_shut_out(player: Player) -> str:
    sanction, reason = player.sanction_in_words, player.shut_out_because
    return f"You are {sanction}, so you cannot sign in. Reason: {reason}"
