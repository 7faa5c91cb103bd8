"""`upcard reset-link`. Django is imported late, as for every command."""

import argparse
import os
import sys

from gin import Refusal
from gin.refusal import quoted
from tournaments.project.cli import site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a screen name, in quotes if it has spaces")
    parser.add_argument(
        "--address",
        metavar="URL",
        default=os.environ.get("UPCARD_URL") or "http://localhost:8000",
        help="where the club is opened; default UPCARD_URL, or else http://localhost:8000",
    )
    site.add_data_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.address.startswith(("http://", "https://")):
        raise Refusal("The address must start with http:// or https://.")
    site.start(arguments.data)
    with site.database_errors_explained():
        site.check_club_is_ready()
        path, advice = _make(arguments.name)
    print(arguments.address.rstrip("/") + path)
    print(advice, file=sys.stderr)
    return 0


def _make(name: str) -> tuple[str, str]:
    from django.urls import reverse

    from tournaments.club import wording
    from tournaments.players.models import Player, Role
    from tournaments.players.names import key_of
    from tournaments.roster import links

    player = Player.objects.listed().filter(name_key=key_of(name)).first()
    if player is None:
        admins = ", ".join(map(str, Player.objects.filter(role=Role.ADMIN)))
        raise Refusal(f"No member is called {quoted(name)}. The club’s admins: {admins}.")
    link, key = links.make(None, player)
    advice = (
        f"Open it to set a password for {player}. It works once, until "
        f"{wording.moment(link.expires_at)}. If the club is at another address, give --address."
    )
    return reverse("claim", args=[key]), advice
