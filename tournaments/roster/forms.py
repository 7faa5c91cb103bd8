from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from gin.refusal import quoted
from tournaments.roster.reading import cells, columns, files, reader
from tournaments.roster.reading.columns import Field
from tournaments.roster.reading.dates import Order
from tournaments.roster.reading.sheet import Sheet
from tournaments.toolkit.posts import refusals_on


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text=f"CSV, TSV or xlsx, up to {files.MOST_MEGABYTES} MB.",
    )
    pasted = forms.CharField(
        label="Or paste the rows",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off"}),
        help_text="Copy them from the spreadsheet, with their headings.",
    )

    sheet: Sheet
    source: str

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if file and pasted.strip():
            raise forms.ValidationError("There is a file and there are pasted rows. Give only one.")
        if not file and not pasted.strip():
            raise forms.ValidationError("Choose a file, or paste the rows.")
        self.source = file.name if file else "pasted rows"
        with refusals_on(self, "file" if file else "pasted"):
            self.sheet = files.open_sheet(file.read(files.MOST_BYTES + 1) if file else pasted)


class ChoicesForm(forms.Form):
    """How to read a sheet. Unbound, it shows what the headings say."""

    order = forms.ChoiceField(
        required=False,
        widget=forms.RadioSelect,
        choices=[
            (Order.DAY_FIRST.value, "Day first: 03/04 is 3 April"),
            (Order.MONTH_FIRST.value, "Month first: 03/04 is March 4"),
        ],
    )
    skip_first_row = forms.BooleanField(label="The first row holds headings", required=False)

    def __init__(self, sheet: Sheet, data: Any = None) -> None:
        super().__init__(data)
        self.sheet = sheet
        heading = sheet.heading
        found = dict(enumerate(columns.recognise(heading.cells))) if heading else {}
        body = [row for row in sheet.rows if not heading or row.number > heading.number]
        choices = [("", "Leave out"), *((field.value, field.label) for field in Field)]
        for at in range(sheet.width):
            title = cells.tidy(heading.cell(at)) if heading else ""
            sample = next((row.cell(at) for row in body if row.cell(at).strip()), "")
            if title or sample:
                self.fields[f"column_{at}"] = forms.ChoiceField(
                    label=f"{columns.letter(at)}: {title[:40] or 'no heading'}",
                    help_text=f"Such as {quoted(cells.tidy(sample))}" if sample else "Empty",
                    required=False,
                    choices=choices,
                    initial=found.get(at),
                )

    def columns(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("column_")]

    def reading(self) -> reader.Reading:
        if not self.is_valid():
            reading = reader.read(self.sheet)
        else:
            data = self.cleaned_data
            chosen = [data.get(f"column_{at}") for at in range(self.sheet.width)]
            reading = reader.read(
                self.sheet,
                [Field(each) if each else None for each in chosen],
                Order(data["order"]) if data["order"] else None,
                skip_first_row=data["skip_first_row"],
            )
        question = f"Is the day or the month first in {quoted(reading.doubtful_date)}?"
        self["order"].label = question if reading.doubtful_date else "Dates"
        return reading


def _password_field(label: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class PasswordForm(forms.Form):
    password1 = _password_field(
        "Password", help_text="At least 8 characters.", validators=[validate_password]
    )
    password2 = _password_field("Password (again)")

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["password1"] != self.cleaned_data["password2"]:
            self.add_error("password2", "The two passwords differ. Type the same one twice.")
