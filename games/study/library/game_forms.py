"""The forms that save or change one game."""

from typing import Any

from django import forms

from games.engine import Ruleset
from games.engine.pdn.results import result_names
from games.study.analysis.game_form import GameForm
from games.study.library.forms import TargetForm
from games.study.library.versions import Version


class VersionField(forms.SlugField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=32, **options)

    def clean(self, value: Any) -> Version:
        return Version.parse(super().clean(value))


class ReplacesField(forms.CharField):
    """Versions with commas between them."""

    def __init__(self) -> None:
        super().__init__(required=False, max_length=4000, widget=forms.HiddenInput)

    def clean(self, value: Any) -> list[Version]:
        return [Version.parse(text) for text in super().clean(value).split(",")]


class SaveForm(TargetForm, GameForm):
    title = forms.CharField(max_length=200, required=False)
    version = VersionField()


class ChangeForm(GameForm):
    version = VersionField()
    replaces = ReplacesField()


class DetailsForm(forms.Form):
    """Its visible fields are named for their tags."""

    Black = forms.CharField(label="Red’s name", required=False, max_length=500)
    White = forms.CharField(label="Black’s name", required=False, max_length=500)
    Result = forms.ChoiceField(
        choices={"*": ""} | {result: str(name) for result, name in result_names(Ruleset.AMERICAN).items()}
    )
    Event = forms.CharField(label="Title or event", required=False, max_length=500)
    Date = forms.CharField(required=False, max_length=500, help_text="Like 1954.08.02, or just the year.")
    replaces = ReplacesField()
    # So that the form, sent again after a lost answer, is in no conflict with itself.
    draft = forms.SlugField(required=False, max_length=16, widget=forms.HiddenInput)

    @property
    def tags(self) -> dict[str, str]:
        return {
            field.name: " ".join(self.cleaned_data[field.name].split()) for field in self.visible_fields()
        }
