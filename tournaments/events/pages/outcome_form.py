from typing import Any

from django import forms

from tournaments.events.models import Match
from tournaments.events.results.storing import HIGHEST_SCORE, Outcome, WrongScore
from tournaments.tables.models import Ending

SCORES = ("first_score", "second_score")


def score_field(label: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        required=False,
        min_value=0,
        max_value=HIGHEST_SCORE,
        # A text box, so that a slip of the finger is kept and explained, not silently dropped.
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "class": "score"}),
    )


def check_both_or_neither(form: forms.Form) -> None:
    given = [form.cleaned_data.get(name) is not None for name in SCORES]
    if given[0] != given[1] and not any(name in form.errors for name in SCORES):
        form.add_error(SCORES[given[0]], "Give both scores, or neither.")


class OutcomeForm(forms.Form):
    """Who won a match, and how. Once valid it has an `outcome`."""

    endings: tuple[Ending, ...] = (Ending.PLAYED, Ending.DQ, Ending.CONCEDED, Ending.TIME_LIMIT)

    winner = forms.ChoiceField(
        label="Who won?", widget=forms.RadioSelect, error_messages={"required": "Say who won."}
    )
    first_score = score_field()
    second_score = score_field()
    ending = forms.ChoiceField(label="How it ended", required=False)

    def __init__(self, match: Match, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.match = match
        self.outcome = Outcome(None)
        self.choice_field("winner").choices = [(entry.pk, str(entry)) for entry in match.entries]
        self.choice_field("ending").choices = [(ending, ending.label) for ending in self.endings]
        for name, entry in zip(SCORES, match.entries, strict=False):
            self.fields[name].label = f"{entry}’s score"

    def clean(self) -> None:
        check_both_or_neither(self)
        if self.errors:
            return
        data, match = self.cleaned_data, self.match
        winner = next((entry for entry in match.entries if str(entry.pk) == data["winner"]), None)
        if winner is None:
            self.outcome = Outcome(None, Ending(data["ending"] or Ending.DOUBLE_FORFEIT))
            return
        high, low = SCORES if winner == match.first else SCORES[::-1]
        score = None if data[high] is None else (data[high], data[low])
        self.outcome = Outcome(winner, Ending(data["ending"] or Ending.PLAYED), score)
        try:
            self.outcome.check(match)
        except WrongScore as wrong:
            self.add_error(high, str(wrong))

    def choice_field(self, name: str) -> Any:
        return self.fields[name]
