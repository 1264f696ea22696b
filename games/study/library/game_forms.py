"""The forms that save or change one game."""

from typing import Any

from django import forms

from games.engine import pdn
from games.engine.pdn import reader
from games.study.library.forms import TargetForm
from games.study.library.transcripts import RESULT_WORDS


class GameField(forms.CharField):
    """One game from the analysis board, as PDN. It cleans to a record."""

    def clean(self, value: Any) -> Any:
        try:
            games = reader.split(super().clean(value), limits=reader.Limits(megabytes=1))
        except pdn.PdnError as error:
            raise forms.ValidationError(str(error)) from error
        if len(games) != 1:
            raise forms.ValidationError("Send exactly one game.")
        record = reader.read_game(games[0])
        if fault := record.error or record.note:
            raise forms.ValidationError(f"This cannot be kept as it stands. {fault}")
        return record


class VersionField(forms.SlugField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=32, **options)


class GameForm(forms.Form):
    pdn = GameField()


class SaveForm(TargetForm, GameForm):
    title = forms.CharField(max_length=200, required=False)
    version = VersionField()


class ChangeForm(GameForm):
    version = VersionField()
    # More than one if an answer was lost. A game that was never changed has the empty version.
    replaces = forms.CharField(required=False, max_length=4000)


class DetailsForm(forms.Form):
    """Its fields are named for their tags."""

    Black = forms.CharField(label="Red’s name", required=False, max_length=500)
    White = forms.CharField(label="Black’s name", required=False, max_length=500)
    Result = forms.ChoiceField(choices={"*": RESULT_WORDS["*"]} | RESULT_WORDS)
    Event = forms.CharField(label="Title or event", required=False, max_length=500)
    Date = forms.CharField(required=False, max_length=500, help_text="Like 1954.08.02, or just the year.")
    replaces = VersionField(required=False, widget=forms.HiddenInput)

    @property
    def tags(self) -> dict[str, str]:
        return {
            name: " ".join(value.split()) for name, value in self.cleaned_data.items() if name != "replaces"
        }
