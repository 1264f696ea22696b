"""The forms that save or change one game."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import Ruleset, Side
from games.engine.messages import SideName
from games.engine.pdn.results import UNFINISHED, result_names
from games.study.analysis.game_form import GameForm
from games.study.library.forms import TargetForm
from games.study.library.versions import Version


class VersionField(forms.SlugField):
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
    version = VersionField(max_length=32)


class ChangeForm(GameForm):
    version = VersionField(max_length=32)
    replaces = ReplacesField()


class DetailsForm(forms.Form):
    """Its visible fields are named for their tags."""

    Black = forms.CharField(required=False, max_length=500)
    White = forms.CharField(required=False, max_length=500)
    Result = forms.ChoiceField(label=_("Result"))
    Event = forms.CharField(label=_("Title or event"), required=False, max_length=500)
    Date = forms.CharField(
        label=_("Date"), required=False, max_length=500, help_text=_("Like 1954.08.02, or just the year.")
    )
    replaces = ReplacesField()
    # So that the form, sent again after a lost answer, is in no conflict with itself.
    draft = forms.SlugField(required=False, max_length=16, widget=forms.HiddenInput)

    def __init__(self, ruleset: Ruleset, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for side in Side:
            label = _("{side}’s name").format(side=SideName(ruleset, side))
            self.fields[ruleset.pdn_colour(side)].label = label
        self.order_fields(map(ruleset.pdn_colour, Side))
        names = result_names(ruleset)
        self.fields["Result"].choices = {UNFINISHED: names[UNFINISHED]} | names  # type: ignore[attr-defined]

    @property
    def tags(self) -> dict[str, str]:
        return {
            field.name: " ".join(self.cleaned_data[field.name].split()) for field in self.visible_fields()
        }
