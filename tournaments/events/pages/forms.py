from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from tournaments.club import clock, zones
from tournaments.events.formats import (
    NAMES,
    POOLS,
    ROUND_ROBIN,
    SINGLE_ELIMINATION,
    SWISS,
    round_robin,
    swiss,
)
from tournaments.events.models import MOST_PLAYERS, Repeat, Series, Tournament, Venue
from tournaments.events.scheduling import recurrence
from tournaments.rulesets import catalogue, posted
from tournaments.toolkit.posts import LineField

CHECK_IN_MINUTES = 30
_EVENING = time(20)
_FURTHEST_AHEAD = timedelta(days=730)
_MAIN = ("theme", "format", "venue", "day", "time", "repeat", "rotation", "last_day", "name")
_WAITS = (
    *("call_td_minutes", "appeal_minutes", "ruling_minutes"),
    *("undo_minutes", "confirm_minutes", "chase_minutes"),
)
_MAY_BE_LEFT_OUT = (*_WAITS, "venue", "seeding", "top_cut", "check_in_minutes", "house_level")
_SECTIONS = {
    "Rounds and seeding": ("seeding", "third_place", "swiss_rounds", "until_unbeaten", "top_cut"),
    "Entries and check-in": ("cap", "check_in_minutes", "late_entry", "public"),
    "Length, clocks and house players": (
        *("game_target", "match_target", "match_minutes", "house", "house_level", "turn_seconds"),
        *("boot_minutes", "boot_limit", "report_seconds", "warn_before_dq", "no_timers"),
    ),
    "Waiting for people": _WAITS,
}


def _date_field(**options: Any) -> forms.DateField:
    return forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class ScheduleForm(forms.ModelForm[Tournament]):
    theme = forms.ChoiceField(choices=catalogue.choices)
    format = forms.ChoiceField(
        choices=[(slug, name.capitalize()) for slug, name in NAMES.items()], required=False
    )
    name = LineField(
        max_length=60, required=False, help_text="Leave it empty for a name like Friday Garden Gin."
    )
    day = _date_field()
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    repeat = forms.ChoiceField(choices=[("", "Just once"), *Repeat.choices], required=False)
    rotation = forms.MultipleChoiceField(
        label="Then take these in turn",
        choices=catalogue.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to play the same game every time.",
    )
    last_day = _date_field(label="Last day", required=False, help_text="Leave it empty to go on.")
    later_too = forms.BooleanField(
        label="Change the rest of the series too",
        required=False,
        help_text="Each keeps its own date and theme.",
    )
    game_target = forms.IntegerField(
        label="Points to win a game", min_value=1, max_value=1000, initial=100
    )
    match_target = forms.TypedChoiceField(
        label="Length of a match",
        coerce=int,
        required=False,
        choices=[("", "One game"), *posted.MATCH_LENGTHS],
    )
    house = forms.IntegerField(
        label="House players",
        help_text="Computer opponents, to fill out a small field.",
        min_value=0,
        max_value=63,
        initial=0,
    )
    cap = forms.IntegerField(
        label="Most players",
        required=False,
        min_value=2,
        max_value=MOST_PLAYERS,
        error_messages={"max_value": f"An event takes at most {MOST_PLAYERS:,} players."},
        help_text=(
            "Later entries go on a waiting list. An event takes at most "
            f"{MOST_PLAYERS:,} players, and a round robin {round_robin.MOST_PLAYERS}."
        ),
    )
    no_timers = forms.BooleanField(label="Time nobody out, and chase no reports", required=False)

    class Meta:
        model = Tournament
        fields = [
            *("name", "venue", "seeding", "third_place", "swiss_rounds", "until_unbeaten"),
            *("top_cut", "cap", "check_in_minutes", "late_entry", "public", "match_minutes"),
            *("turn_seconds", "boot_minutes", "boot_limit", "report_seconds", "warn_before_dq"),
            *("house_level", *_WAITS),
        ]
        labels = {
            "call_td_minutes": "Minutes that Call TD pauses a table",
            "appeal_minutes": "Minutes to appeal a DQ or a forfeit",
            "ruling_minutes": "Minutes that play waits for a ruling",
            "undo_minutes": "Minutes to undo or dispute a report",
            "confirm_minutes": "Minutes to confirm a winner’s report",
            "chase_minutes": "Minutes with no report before the players are asked",
            "venue": "Played",
            "house_level": "How well the house players play",
            "third_place": "Play a match for third place",
            "swiss_rounds": "Rounds",
            "until_unbeaten": "Play on until at most one player is unbeaten",
            "top_cut": "End with a knockout",
            "check_in_minutes": "Minutes of check-in before the start",
            "late_entry": "Let members join after the start, while there is room",
            "public": "Let anyone see its page, without signing in",
            "match_minutes": "Time limit for a match, in minutes",
            "turn_seconds": "Seconds for a turn",
            "boot_minutes": "Minutes to sit down, and minutes away",
            "boot_limit": "Boots that forfeit a match",
            "report_seconds": "Seconds to report a result",
            "warn_before_dq": "Warn a player before a gin that would be a DQ",
        }
        help_texts = {
            "swiss_rounds": "Leave it empty for just enough to leave one player unbeaten.",
            "check_in_minutes": "Those who have not checked in are dropped. With 0, nobody is.",
            "match_minutes": "Then no new hand is dealt, and the leader wins. Empty for no limit.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        now = timezone.localtime(clock.wall())
        day = now.date() + timedelta(days=now.time() >= _EVENING)
        self.fields["day"].initial, self.fields["time"].initial = day, _EVENING
        zone = zones.label(timezone.get_current_timezone_name())
        self.fields["time"].help_text = f"Club time zone: {zone}."
        for name in _MAY_BE_LEFT_OUT:
            self.fields[name].required = False
        if self.instance.pk:
            self.initial.update(initial_from(self.instance))
            self._offer_its_own_theme()
            del self.fields["repeat"], self.fields["rotation"], self.fields["last_day"]
        else:
            fresh = {"check_in_minutes": CHECK_IN_MINUTES, "public": True}
            self.initial.update(fresh | (options.get("initial") or {}))
        if not self.instance.series_id:
            del self.fields["later_too"]

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*_MAIN, "later_too") if name in self.fields]

    def sections(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """The optional parts: each one's title, its fields, and whether any has an error."""
        return [
            (title, [self[name] for name in names], any(name in self.errors for name in names))
            for title, names in _SECTIONS.items()
        ]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        for name in _MAY_BE_LEFT_OUT:
            if name in data and not data[name]:
                data[name] = getattr(Tournament(), name)
        data["format"] = data.get("format") or SINGLE_ELIMINATION
        self._drop_what_does_not_apply()
        self._check_the_field()
        if "day" in data and "time" in data:
            self._check_start(datetime.combine(data["day"], data["time"]))
        if (
            data.get("repeat")
            and "day" in data
            and (data.get("last_day") or data["day"]) < data["day"]
        ):
            self.add_error("last_day", "That is before the first day.")

    def tournament(self) -> Tournament:
        """The tournament as filled in, not yet saved."""
        data, tournament = self.cleaned_data, self.instance
        ruleset = catalogue.theme(data["theme"]).with_options(self._length())
        tournament.ruleset_data = ruleset.to_data()
        tournament.timers = not data["no_timers"]
        tournament.name = tournament.name or recurrence.default_name(data["day"], ruleset)
        return tournament

    def pattern(self) -> dict[str, Any]:
        """What each tournament of a series would share with this one."""
        data = self.cleaned_data
        return {
            "name": data["name"],
            "time": data["time"],
            "format": data["format"],
            "house": data["house"],
            "length": self._length(),
            "settings": self.tournament().copy_of_settings(),
        }

    def series(self) -> Series | None:
        data = self.cleaned_data
        if not data.get("repeat"):
            return None
        return Series(
            repeat=data["repeat"],
            first_day=data["day"],
            last_day=data["last_day"],
            time_zone=timezone.get_current_timezone_name(),
            themes=list(dict.fromkeys([data["theme"], *data["rotation"]])),
            director=self.instance.director,
            **self.pattern(),
        )

    def _offer_its_own_theme(self) -> None:
        """It may have been retired since."""
        field, slug = self.fields["theme"], self.instance.ruleset.slug
        assert isinstance(field, forms.ChoiceField)
        if theme := catalogue.ever_offered().get(slug):
            field.choices = list((dict(catalogue.choices()) | {slug: theme.name}).items())

    def _length(self) -> dict[str, Any]:
        data = self.cleaned_data
        length = {"game_target": data["game_target"], "multi_game": bool(data["match_target"])}
        return length | ({"match_target": data["match_target"]} if data["match_target"] else {})

    def _drop_what_does_not_apply(self) -> None:
        """The page hides these, so what was left in them is neither used nor found fault with."""
        data, unused = self.cleaned_data, dict[str, Any]()
        if data["format"] != SWISS:
            unused |= {"swiss_rounds": None, "until_unbeaten": False}
        elif data.get("until_unbeaten"):
            unused["swiss_rounds"] = None
        if data["format"] not in POOLS:
            unused["top_cut"] = 0
        if data["format"] != SINGLE_ELIMINATION and not (
            data.get("top_cut") and data["format"] in POOLS
        ):
            unused["third_place"] = False
        unused |= {"no_timers": False} if data.get("venue") == Venue.UPCARD else {"house": 0}
        for name, value in unused.items():
            self.errors.pop(name, None)
            data[name] = value

    def _check_the_field(self) -> None:
        data = self.cleaned_data
        cap, rounds = data.get("cap"), data.get("swiss_rounds")
        if not cap:
            return
        if data["format"] == ROUND_ROBIN and cap > round_robin.MOST_PLAYERS:
            self.add_error(
                "cap", f"A round robin takes at most {round_robin.MOST_PLAYERS} players."
            )
        if rounds and rounds > (most := swiss.most_rounds(cap)):
            self.add_error(
                "swiss_rounds",
                f"{cap} players can be paired for at most {most} rounds without rematches.",
            )
        if data.get("top_cut", 0) > cap:
            self.add_error("top_cut", f"That is more than the {cap} players who may enter.")
        if data.get("house", 0) > cap:
            self.add_error("house", f"That is more than the {cap} players who may enter.")

    def _check_start(self, local: datetime) -> None:
        start, now = timezone.make_aware(local), timezone.localtime(clock.wall())
        if self.instance.pk and not {"day", "time"} & set(self.changed_data):
            return
        self.instance.starts_at = start
        offset, other_offset = start.utcoffset(), start.replace(fold=1).utcoffset()
        if start < now.replace(second=0, microsecond=0):
            self.add_error("time", f"That time has passed. It is now {now:%H:%M on %d %B %Y}.")
        elif start > now + _FURTHEST_AHEAD:
            self.add_error("day", "That is more than two years away. Check the year.")
        elif offset is not None and other_offset is not None and offset != other_offset:
            fault = "does not exist" if offset < other_offset else "comes twice"
            self.add_error(
                "time",
                f"The clocks change in that hour, so {local:%H:%M} {fault} that day. "
                "Choose a time outside it.",
            )


def initial_from(tournament: Tournament) -> dict[str, Any]:
    """The form's values for an existing tournament."""
    start, ruleset = timezone.localtime(tournament.starts_at), tournament.ruleset
    named_for_its_day = tournament.name == recurrence.default_name(start.date(), ruleset)
    return tournament.copy_of_settings() | {
        "theme": ruleset.slug,
        "format": tournament.stages.get(number=1).format,
        "name": "" if named_for_its_day else tournament.name,
        "day": start.date(),
        "time": start.time().replace(second=0, microsecond=0),
        "game_target": ruleset.options.game_target,
        "match_target": ruleset.options.match_target if ruleset.options.multi_game else "",
        "house": tournament.entries.filter(player__is_house=True).count(),
        "no_timers": not tournament.timers,
    }


def initial_for_a_copy(tournament: Tournament) -> dict[str, Any]:
    """The same again, on the next such weekday that is still to come."""
    initial = initial_from(tournament)
    weeks_ago = (timezone.localdate(clock.wall()) - initial["day"]).days // 7
    return initial | {"day": initial["day"] + timedelta(weeks=max(weeks_ago, 0) + 1)}
