"""What happened at a table: its deals, moves and timeline."""

from django.db import models

from gin.cards import parse_cards
from gin.deal import Deal
from gin.showdown import Outcome, Result
from tournaments.audit.models import AppendOnly, AppendOnlyQuerySet
from tournaments.tables.models.table import Table


class Hand(models.Model):
    """A deal. Its moves are only ever added to, and its result is written once."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    dealer = models.PositiveSmallIntegerField()
    deck = models.TextField(help_text="Seat 0's ten, seat 1's ten, the upcard, then the stock.")
    restock = models.TextField(blank=True)
    salt = models.CharField(max_length=32, blank=True, help_text="Secret until the match is over.")
    seal = models.CharField(max_length=64, blank=True, help_text="Empty if dealt without one.")
    outcome = models.CharField(max_length=16, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveIntegerField(default=0)
    match_loser = models.PositiveSmallIntegerField(null=True)
    time_called = models.BooleanField(
        default=False, help_text="After it, the time limit ended the match or began a tie-break."
    )
    original = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="If dealt at another table."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="hand_dealt_once")]

    def __str__(self) -> str:
        return f"Hand {self.number} at table {self.table_id}"

    @property
    def deal(self) -> Deal:
        return Deal.from_deck(parse_cards(self.deck), self.dealer, parse_cards(self.restock))

    @property
    def result(self) -> Result | None:
        if not self.outcome:
            return None
        return Result(Outcome(self.outcome), self.winner, self.points, self.match_loser)


class Move(models.Model):
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    text = models.CharField(max_length=16, help_text="As in a hand record.")
    warned = models.BooleanField(default=False, help_text="Made after the theme's warning.")
    at = models.DateTimeField(help_text="Wall time.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["hand", "number"], name="move_made_once")]

    def __str__(self) -> str:
        return self.text


class Note(AppendOnly):
    """A line of a table's timeline."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="notes")
    at = models.DateTimeField(help_text="Wall time.")
    text = models.TextField()

    objects = AppendOnlyQuerySet.as_manager()

    def __str__(self) -> str:
        return self.text
