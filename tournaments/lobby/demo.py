"""The throwaway club of `upcard serve --demo`. Its members are made up and have no passwords."""

from datetime import timedelta

from tournaments.chat import lines
from tournaments.club import clock
from tournaments.events import entries, scheduling
from tournaments.events.models import Tournament
from tournaments.lobby.founding import found_club
from tournaments.players.models import Player, Role
from tournaments.rulesets import themes

GUESTS = {Role.MEMBER: "DemoMember", Role.TD: "DemoTD", Role.ADMIN: "DemoAdmin"}


def build() -> None:
    found_club("Demo Gin Club", "UTC", GUESTS[Role.ADMIN], password=None)
    director = Player.objects.create_user(GUESTS[Role.TD], role=Role.TD)
    member = Player.objects.create_user(GUESTS[Role.MEMBER])
    lines.say(director, "Welcome! Nothing in this club is kept, so try anything.")

    def schedule(slug: str, in_minutes: int, house: int) -> Tournament:
        theme = themes.theme(slug)
        tournament = Tournament(
            name=f"Demo {theme.name}",
            director=director,
            starts_at=clock.wall() + timedelta(minutes=in_minutes),
            ruleset_data=theme.to_data(),
            boot_minutes=60,
        )
        return scheduling.schedule(tournament, house)

    under_way = schedule("garden-gin", 0, house=7)
    entries.register(under_way.pk, member)
    scheduling.start_if_due(under_way.pk)
    schedule("evil-gin", 30, house=5)
    schedule("threes-a-crowd", 90, house=12)
