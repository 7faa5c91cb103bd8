from django.db import models
from django.db.models import Q

from tournaments.chat.models import Line
from tournaments.club import clock, wording
from tournaments.players.models import Player

LONGEST_REASON = 300


class Penalty(models.TextChoices):
    """A label says what was done to the member."""

    WARNING = "warning", "warned"
    MUTE = "mute", "muted"
    SUSPENSION = "suspension", "suspended"
    BAN = "ban", "banned"


TIMED = (Penalty.MUTE, Penalty.SUSPENSION)
SHUTTING_OUT = (Penalty.SUSPENSION, Penalty.BAN)


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=clock.wall()), lifted_at=None)


class Sanction(models.Model):
    """Never deleted: it ends when its time is up, or is lifted. Every time here is wall time."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="sanctions")
    penalty = models.CharField(max_length=16, choices=Penalty)
    reason = models.CharField(max_length=LONGEST_REASON)
    given_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=clock.wall)
    until = models.DateTimeField(null=True)
    lifted_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    lifted_at = models.DateTimeField(null=True)
    lifted_because = models.CharField(max_length=LONGEST_REASON, blank=True)
    acknowledged = models.BooleanField(default=False, help_text="Lifting it clears this again.")

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(penalty__in=TIMED) ^ Q(until=None), name="only_timed_sanctions_end"
            ),
            models.CheckConstraint(condition=~Q(reason=""), name="a_sanction_has_a_reason"),
            models.CheckConstraint(
                condition=~Q(player=models.F("given_by")), name="nobody_sanctions_themselves"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_penalty_display()} {self.term}".strip()

    @property
    def term(self) -> str:
        return f"until {wording.moment(self.until)}" if self.until else ""

    @property
    def is_in_force(self) -> bool:
        return self.lifted_at is None and (self.until is None or self.until > clock.wall())


class Flag(models.Model):
    """A member's report of a chat line. It is not called Report, which is a match's result."""

    line = models.ForeignKey(Line, models.PROTECT, related_name="flags")
    raised_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    note = models.CharField(max_length=LONGEST_REASON, blank=True)
    at = models.DateTimeField(default=clock.wall)
    closed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["line", "raised_by"], name="flagged_once")]

    def __str__(self) -> str:
        return f"Line {self.line_id}, reported by player {self.raised_by_id}"
