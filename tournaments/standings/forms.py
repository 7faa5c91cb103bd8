from typing import Any

from django import forms

from tournaments.events.pages.outcome_form import SCORES, check_both_or_neither, score_field
from tournaments.players.models import Player
from tournaments.rulesets import catalogue, themes
from tournaments.standings.challenges import Score
from tournaments.standings.models import Challenge, Season

_NOBODY = "nobody"


class SeasonForm(forms.ModelForm[Season]):
    class Meta:
        model = Season
        fields = (
            *("name", "first_day", "last_day", "points_per_entrant"),
            *("champion_share", "runner_up_share", "third_and_fourth_share"),
        )
        labels = {
            "points_per_entrant": "Points that each entrant adds to an event’s pool",
            "champion_share": "The champion’s share, per cent",
            "runner_up_share": "The runner-up’s share, per cent",
            "third_and_fourth_share": "Shared by third and fourth, per cent",
        }
        widgets = {
            name: forms.DateInput({"type": "date"}, "%Y-%m-%d")
            for name in ("first_day", "last_day")
        }
        error_messages = {"name": {"unique": "There is a season of that name already."}}


class ChallengeForm(forms.Form):
    theme = forms.ChoiceField(choices=catalogue.choices, initial=themes.STANDARD.slug)


class ScoreForm(forms.Form):
    """The challenger's score comes first. A theme may let the lower one win, so any pair passes."""

    first_score = score_field()
    second_score = score_field()

    def __init__(self, challenge: Challenge, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.challenge = challenge
        for name, player in zip(SCORES, challenge.players, strict=True):
            self.fields[name].label = f"{player}’s score, if you have it"

    def clean(self) -> None:
        check_both_or_neither(self)

    def score(self, winner: Player | None) -> Score:
        first, second = (self.cleaned_data[name] for name in SCORES)
        if first is None:
            return None
        return (first, second) if winner == self.challenge.challenger else (second, first)


class RulingForm(ScoreForm):
    winner = forms.ChoiceField(
        label="Who won?", widget=forms.RadioSelect, error_messages={"required": "Say who won."}
    )
    reason = forms.CharField(max_length=300, help_text="Members can read it.")
    field_order = ["winner"]

    def __init__(self, challenge: Challenge, *args: Any, **options: Any) -> None:
        super().__init__(challenge, *args, **options)
        winner: Any = self.fields["winner"]
        named = [(player.pk, player.name) for player in challenge.players]
        winner.choices = [*named, (_NOBODY, "Nobody: it does not count")]

    def who_won(self) -> Player | None:
        chosen = self.cleaned_data["winner"]
        return next((each for each in self.challenge.players if str(each.pk) == chosen), None)
