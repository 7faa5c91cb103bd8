from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from tournaments.club import clock
from tournaments.events.formats import SINGLE_ELIMINATION
from tournaments.events.formats.knockout import round_name
from tournaments.players.models import Player
from tournaments.tables.models import Ending, Table, Terms


class TournamentState(models.TextChoices):
    SCHEDULED = "scheduled"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Tournament(Terms):
    name = models.CharField(max_length=60)
    director = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    starts_at = models.DateTimeField(help_text="Wall time.")
    report_seconds = models.PositiveSmallIntegerField(
        default=60, validators=[MinValueValidator(5), MaxValueValidator(600)]
    )
    state = models.CharField(
        max_length=16, choices=TournamentState, default=TournamentState.SCHEDULED
    )
    ended_at = models.DateTimeField(null=True, help_text="Wall time.")
    champion = models.ForeignKey(Player, models.PROTECT, null=True, related_name="titles")
    cancelled_because = models.CharField(max_length=200, blank=True)

    class Meta:
        indexes = [models.Index(fields=["state", "starts_at"], name="tournaments_due")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @classmethod
    def locked(cls, tournament_id: int) -> "Tournament":
        """Take this before the lock of any of its tables, never after."""
        return cls.objects.select_for_update(no_key=True).get(pk=tournament_id)


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    seed = models.PositiveIntegerField(null=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["seed", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once"),
            models.UniqueConstraint(fields=["tournament", "seed"], name="one_entry_a_seed"),
        ]

    def __str__(self) -> str:
        return self.player.name


class Stage(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField(default=1)
    format = models.CharField(max_length=32, default=SINGLE_ELIMINATION)
    rounds = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="stages_in_order")
        ]

    def __str__(self) -> str:
        return f"Stage {self.number}"


class MatchState(models.TextChoices):
    WAITING = "waiting", "Waiting for an earlier match"
    READY = "ready", "Waiting for a player to be free"
    CALLED = "called", "Called, or being played"
    ENDED = "ended", "Waiting for its report"
    DONE = "done", "Has its result"


OPEN = (MatchState.CALLED, MatchState.ENDED)


class MatchQuerySet(models.QuerySet["Match"]):
    def in_full(self) -> "MatchQuerySet":
        return self.select_related("stage__tournament", "first__player", "second__player", "table")

    def of(self, player: Player) -> "MatchQuerySet":
        return self.filter(Q(first__player=player) | Q(second__player=player))


class Match(models.Model):
    """`first` is the first player called, and has seat 0. Its deadlines are in club time."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="matches")
    number = models.PositiveIntegerField()
    round = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    second = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    state = models.CharField(
        max_length=16, choices=MatchState, default=MatchState.WAITING, db_index=True
    )
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="match")
    earlier_tables = models.ManyToManyField(
        Table, related_name="+", help_text="Where a resumed match was played before."
    )
    collect_at = models.DateTimeField(null=True, db_index=True)
    held_until = models.DateTimeField(null=True)
    disputed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["stage_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="matches_in_order"),
            models.CheckConstraint(condition=~Q(first=F("second")), name="nobody_plays_themselves"),
        ]

    def __str__(self) -> str:
        return " v ".join(str(entry) for entry in self.entries)

    @property
    def tournament(self) -> Tournament:
        return self.stage.tournament

    @property
    def label(self) -> str:
        return f"{self.tournament.name} · {round_name(self.round, self.stage.rounds)}"

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in (self.first, self.second) if entry]

    @property
    def player_ids(self) -> list[int]:
        return [entry.player_id for entry in self.entries]

    def as_played(self) -> tuple[Entry, Entry]:
        """The winner and the nonwinner at its table, which must have a winner."""
        assert self.table is not None
        assert self.table.winner is not None
        return self.entries[self.table.winner], self.entries[1 - self.table.winner]


class Source(models.TextChoices):
    REPORTED = "reported", "A player reported it"
    COLLECTED = "collected", "A job collected it from the table"
    AUTOMATIC = "automatic", "It followed from the bracket or the clock"
    RULED = "ruled", "Staff ruled on it"


class Result(models.Model):
    """Never overwritten: a correction marks it superseded and adds another."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    ending = models.CharField(max_length=16, choices=Ending)
    first_score = models.PositiveIntegerField(null=True)
    second_score = models.PositiveIntegerField(null=True)
    source = models.CharField(max_length=16, choices=Source)
    said_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=clock.wall)
    superseded_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=Q(superseded_at=None), name="one_standing_result"
            )
        ]

    def __str__(self) -> str:
        return f"{self.winner or 'Nobody'} won ({self.ending})"
