"""The throwaway club of `upcard serve --demo`. Its members are made up and have no passwords."""

from datetime import timedelta

from tournaments.builder import drafts
from tournaments.chat import lines
from tournaments.chat.models import Line
from tournaments.club import clock
from tournaments.desk import roster
from tournaments.events import corrections, entries, reports, scheduling
from tournaments.events.formats import SWISS
from tournaments.events.models import Match, MatchState, Result, Seeding, Tournament, Venue
from tournaments.events.results import Outcome
from tournaments.lobby.founding import found_club
from tournaments.noticeboard import posting
from tournaments.notices.models import Notice
from tournaments.players.models import Player, Role
from tournaments.rulesets import themes
from tournaments.rulesets.composing import compose
from tournaments.rulesets.ruleset import RuleSet
from tournaments.rulesets.validators import NeedsRun, NeedsSet, ScoreNeverHits
from tournaments.standings import challenges

GUESTS = {Role.MEMBER: "DemoMember", Role.TD: "DemoTD", Role.ADMIN: "DemoAdmin"}


def build() -> None:
    admin = found_club("Demo Gin Club", "UTC", GUESTS[Role.ADMIN], password=None)
    director = Player.objects.create_user(GUESTS[Role.TD], role=Role.TD)
    member = Player.objects.create_user(GUESTS[Role.MEMBER])
    rivals = [Player.objects.create_user(f"Demo Rival {number}") for number in range(1, 6)]
    _history(director, [rivals[2], member, *rivals[:2], *rivals[3:]])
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
    _hall_night(director, rivals)
    _noticeboard(admin, director)
    _own_themes(director)


def _own_themes(director: Player) -> None:
    sevens = compose("", "Lucky Sevens", themes.GIN_ONLY, NeedsSet(7), ScoreNeverHits(77))
    drafts.publish(director, drafts.save(director, sevens).pk)
    drafts.save(director, compose("", "Valentine", themes.GIN_ONLY, NeedsRun("hearts", 5)))


def _history(director: Player, regulars: list[Player]) -> None:
    """Three weekly nights and a challenge, so that every page of the standings has something."""
    for weeks_ago, slug in ((3, "evil-gin"), (2, "garden-gin"), (1, "evil-gin")):
        _past_night(director, regulars[weeks_ago - 1 :][:4], themes.theme(slug), weeks_ago)
    challenge = challenges.make(regulars[-1], regulars[0], themes.STANDARD)
    challenges.accept(challenge.pk, regulars[0])
    challenges.report(challenge.pk, regulars[0], (103, 88))
    # They would all bear this minute's time.
    Line.objects.all().delete()
    Notice.objects.all().delete()


def _past_night(director: Player, players: list[Player], theme: RuleSet, weeks_ago: int) -> None:
    """The better seed wins every match."""
    night = Tournament(
        name=f"Demo {theme.name}, week {4 - weeks_ago}",
        director=director,
        starts_at=clock.wall() - timedelta(weeks=weeks_ago),
        ruleset_data=theme.to_data(),
        venue=Venue.HALL,
        seeding=Seeding.HAND,
    )
    scheduling.schedule(night)
    roster.add(night.pk, director, [player.name for player in players])
    scheduling.start_if_due(night.pk)
    called = Match.objects.in_full().filter(stage__tournament=night, state=MatchState.CALLED)
    while match := called.first():
        outcome = Outcome(match.first, score=(101 + 2 * match.number, 91 - 10 * match.number))
        corrections.set_result(match.pk, director, outcome, "From the score slip")
    Result.objects.filter(match__stage__tournament=night).update(at=night.starts_at)
    Tournament.objects.filter(pk=night.pk).update(ended_at=night.starts_at + timedelta(hours=2))


def _noticeboard(admin: Player, director: Player) -> None:
    welcome = posting.post(
        admin,
        "New here? Start with a casual game",
        "Open the lobby and press Start a casual game. A house player is always free, and there "
        "is a Hint for every turn. If gin is new to you, Rules has a guided first hand.\n\n"
        "When you are ready, join any tournament. Your match is called on whatever page you have "
        "open.",
    )
    posting.pin(welcome.pk, admin, is_pinned=True)
    posting.post(
        director,
        "Hall night has a new room",
        "We are upstairs from now on, and there is a lift. Tea is at the break; bring a mug.",
    )
    posting.set_house_rules(
        admin,
        "Say hello before the deal, and thank your opponent afterwards.\n\n"
        "The nonwinner reports the result.\n\n"
        "If you must leave a tournament, withdraw, so that nobody waits for you.",
    )


def _hall_night(director: Player, rivals: list[Player]) -> None:
    """A Swiss in its first round, with one result for staff to review."""
    theme = themes.theme("runaway-gin")
    night = Tournament(
        name="Demo Hall Night",
        director=director,
        starts_at=clock.wall(),
        ruleset_data=theme.to_data(),
        venue=Venue.HALL,
        seeding=Seeding.HAND,
        top_cut=4,
        timers=False,
        public=True,
    )
    scheduling.schedule(night, format_name=SWISS)
    guests = [f"Demo Guest {number}" for number in range(1, 10)]
    # The top half meets the bottom half, so seeds 1 and 6 of these eleven are paired.
    roster.add(night.pk, director, [str(rivals[0]), *guests[:4], str(rivals[1]), *guests[4:]])
    scheduling.start_if_due(night.pk)
    match = Match.objects.in_full().of(rivals[0]).get(stage__tournament=night)
    for entry in match.entries:
        reports.report(match.pk, entry.player, entry, (104, 71))
