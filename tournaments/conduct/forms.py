from datetime import timedelta
from typing import Any

from django import forms

from tournaments.conduct import sanctions
from tournaments.conduct.models import LONGEST_REASON, TIMED, Penalty
from tournaments.players.models import Player
from tournaments.toolkit.posts import LineField

_CONSEQUENCES = {
    Penalty.WARNING: "Warn: it stays on their screen until they have read it",
    Penalty.MUTE: "Mute: they can play, but not chat",
    Penalty.SUSPENSION: "Suspend: they are signed out, and leave every game and tournament",
    Penalty.BAN: "Ban: as a suspension, but with no end",
}
_LENGTHS = {
    "15 minutes": timedelta(minutes=15),
    "1 hour": timedelta(hours=1),
    "3 hours": timedelta(hours=3),
    "1 day": timedelta(days=1),
    "3 days": timedelta(days=3),
    "1 week": timedelta(weeks=1),
    "30 days": timedelta(days=30),
    "90 days": timedelta(days=90),
    "1 year": timedelta(days=365),
}


class ReasonForm(forms.Form):
    reason = LineField(
        label="Reason, which they are shown",
        max_length=LONGEST_REASON,
        error_messages={"required": "Give a reason. The member is shown it."},
    )


class SanctionForm(ReasonForm):
    penalty = forms.ChoiceField(
        label="What to do",
        widget=forms.RadioSelect,
        error_messages={
            "required": "Choose what to do.",
            "invalid_choice": "That is not something that you can do to this member.",
        },
    )
    length = forms.TypedChoiceField(
        label="For how long",
        choices=[("", "Choose a length"), *((words, words) for words in _LENGTHS)],
        coerce=_LENGTHS.__getitem__,
        empty_value=None,
        required=False,
        help_text="Only a mute or a suspension needs one.",
    )
    field_order = ["penalty", "length", "reason"]

    def __init__(self, staff: Player, player: Player, data: Any = None) -> None:
        super().__init__(data)
        penalty: Any = self.fields["penalty"]
        penalty.choices = [
            (each, words)
            for each, words in _CONSEQUENCES.items()
            if not sanctions.why_not(staff, player, each)
        ]

    def clean(self) -> None:
        penalty, length = self.cleaned_data.get("penalty"), self.cleaned_data.get("length")
        if penalty in TIMED and not length and "length" not in self.errors:
            self.add_error("length", f"Say how long the {penalty} lasts.")
        if penalty == Penalty.BAN and length:
            self.add_error("length", "A ban has no end. Suspend them, or choose no length.")


class FlagForm(forms.Form):
    note = LineField(
        label="What is wrong with it? (optional)", max_length=LONGEST_REASON, required=False
    )
