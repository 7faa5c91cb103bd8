from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from tournaments.club import clock
from tournaments.events.models import Tournament
from tournaments.rulesets import themes

_EVENING = time(20)
_FURTHEST_AHEAD = timedelta(days=730)


class ScheduleForm(forms.ModelForm[Tournament]):
    theme = forms.ChoiceField(
        choices=lambda: [(slug, theme.name) for slug, theme in themes.all_themes().items()]
    )
    name = forms.CharField(
        max_length=60, required=False, help_text="Leave it empty for a name like Friday Garden Gin."
    )
    day = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    game_target = forms.IntegerField(
        label="Points to win a game", min_value=1, max_value=1000, initial=100
    )
    match_target = forms.TypedChoiceField(
        label="Length of a match",
        coerce=int,
        required=False,
        choices=[
            ("", "One game"),
            *((n, f"Games until a match score of {n}") for n in (300, 500, 700)),
        ],
    )
    house = forms.IntegerField(
        label="House players",
        help_text="Computer opponents, to fill out a small field.",
        min_value=0,
        max_value=63,
        initial=0,
    )

    class Meta:
        model = Tournament
        fields = [
            "name",
            "turn_seconds",
            "boot_minutes",
            "boot_limit",
            "report_seconds",
            "warn_before_dq",
        ]
        labels = {
            "turn_seconds": "Seconds for a turn",
            "boot_minutes": "Minutes to sit down, and minutes away",
            "boot_limit": "Boots that forfeit a match",
            "report_seconds": "Seconds to report a result",
            "warn_before_dq": "Warn a player before a gin that would be a DQ",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        now = timezone.localtime(clock.wall())
        day = now.date() + timedelta(days=now.time() >= _EVENING)
        super().__init__(*args, **options)
        self.fields["day"].initial, self.fields["time"].initial = day, _EVENING
        self.fields["time"].help_text = f"Club time zone: {timezone.get_current_timezone_name()}."

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("theme", "day", "time", "name")]

    def more_fields(self) -> list[forms.BoundField]:
        return [
            self[name] for name in ("game_target", "match_target", "house", *self.Meta.fields[1:])
        ]

    def has_errors_in_more(self) -> bool:
        return any(field.errors for field in self.more_fields())

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if "day" in data and "time" in data:
            self._check_start(datetime.combine(data["day"], data["time"]))

    def tournament(self) -> Tournament:
        """The tournament as filled in, not yet saved."""
        data, tournament = self.cleaned_data, self.instance
        length = {"game_target": data["game_target"]}
        if data["match_target"]:
            length |= {"multi_game": True, "match_target": data["match_target"]}
        ruleset = themes.theme(data["theme"]).with_options(length)
        tournament.ruleset_data = ruleset.to_data()
        tournament.name = tournament.name or f"{data['day']:%A} {ruleset.name}"[:60]
        return tournament

    def _check_start(self, local: datetime) -> None:
        start = self.instance.starts_at = timezone.make_aware(local)
        now = timezone.localtime(clock.wall())
        if start < now.replace(second=0, microsecond=0):
            self.add_error("time", f"That time has passed. It is now {now:%H:%M on %d %B %Y}.")
        elif start > now + _FURTHEST_AHEAD:
            self.add_error("day", "That is more than two years away. Check the year.")
        elif start.utcoffset() != start.replace(fold=1).utcoffset():
            self.add_error("time", "The clocks change in that hour. Choose a time outside it.")


class RulingForm(forms.Form):
    reason = forms.CharField(label="Reason, shown in the lobby", max_length=300)
    decision = forms.ChoiceField(choices=[("uphold", "Uphold"), ("award", "Award")])
