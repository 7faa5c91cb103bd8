from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import models

ONLY_ROW = 1


class Joining(models.TextChoices):
    OPEN = "open", "Open: anyone who can reach the site may sign up"
    APPROVAL = "approval", "By approval: an admin lets each newcomer in"
    INVITATION = "invitation", "By invitation: a newcomer needs a link from an admin"


class Club(models.Model):
    """One install is one club. The row appears when the set-up page is completed."""

    id = models.SmallIntegerField(primary_key=True, default=ONLY_ROW)
    name = models.CharField(max_length=60)
    time_zone = models.CharField(max_length=64)
    joining = models.CharField(
        max_length=16, choices=Joining, default=Joining.OPEN, db_default=Joining.OPEN
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @classmethod
    def lock(cls) -> None:
        """Lock the club's row until the transaction ends, for work that spans tournaments.

        Lock any tournament before this and never after, or two transactions may deadlock.
        """
        cls.objects.select_for_update().get()


class Clock(models.Model):
    """When a web process was last known to be up, and the total time for which none was."""

    id = models.SmallIntegerField(primary_key=True, default=ONLY_ROW)
    ticked_at = models.DateTimeField()
    downtime = models.DurationField(default=timedelta)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_clock")]

    def __str__(self) -> str:
        return f"Ticked at {self.ticked_at}"
