"""Making a club, and adding pupils."""

from django import forms

from clubs.models import MAX_NAME
from clubs.pupils import AT_ONCE
from phrases import phrase
from web.fields import LineField


class NameForm(forms.Form):
    name = LineField(label="Name", max_length=MAX_NAME)


class ClubForm(NameForm):
    sort = forms.ChoiceField(
        label="Who can see it",
        choices=[
            ("public", "A public club: anybody can see its page and its games"),
            ("private", "A private club or a class: only its members can"),
        ],
        initial="private",
        widget=forms.RadioSelect,
    )


class PupilsForm(forms.Form):
    names = forms.CharField(
        label="Their names, one on each line",
        help_text="First names are enough. You can paste a column from a spreadsheet.",
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    count = forms.IntegerField(
        label="Or how many, with made-up names", min_value=1, max_value=AT_ONCE, required=False
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["names"]) == bool(self.cleaned_data["count"]):
            self.add_error("names", phrase("Give either their names or their number."))

    def wanted(self) -> list[str | None]:
        lines = (line.strip(" \t,;\ufeff") for line in self.cleaned_data["names"].splitlines())
        names = [line.replace(",", " ") for line in lines if line]
        return [*names, *[None] * (self.cleaned_data["count"] or 0)]
