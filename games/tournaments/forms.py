"""A tournament's settings. A choice left out takes its default."""

from typing import Any

from django import forms
from django.forms import model_to_dict
from django.utils.translation import gettext_lazy as _

from accounts.moderation.names import Kind, fault_in
from games.ai.levels import LEVELS
from games.engine import Draws
from games.forms import BALLOT, TermsForm, no_ballots_in, one_of
from games.lobby.countries import game_of_language
from games.tournaments import names
from games.tournaments.models import Format, Tournament
from games.tournaments.pairing.swiss import MOST_ROUNDS

LONGEST_NAME = 80
CLOCKS = ("3+2", "5+3", "10+5", "15+10", "", "1d", "3d", "7d")
# By their seconds.
PAUSES = {
    30: _("By itself, after 30 seconds"),
    60: _("By itself, after 1 minute"),
    120: _("By itself, after 2 minutes"),
    300: _("By itself, after 5 minutes"),
    900: _("By itself, after 15 minutes"),
    3600: _("By itself, after 1 hour"),
    86_400: _("By itself, after 1 day"),
}


def first_choices() -> Tournament:
    ruleset = game_of_language()
    return Tournament(format=Format.SWISS, ruleset=ruleset, draws=Draws.TOURNAMENT, time_control="5+3")


def shown_choices(tournament: Tournament) -> dict[str, Any]:
    """As the form's fields hold them."""
    return model_to_dict(tournament, ["name", "format", "ruleset", "draws", "rated"]) | {
        "rounds": tournament.rounds or "",
        "clock": tournament.time_control,
        "other_clock": "" if tournament.time_control in CLOCKS else tournament.time_control,
        "opening": BALLOT if tournament.has_ballots else "",
        "games": str(tournament.games),
        "pause": str(tournament.pause),
        "ai_level": str(tournament.ai_level),
        "listed": tournament.is_listed,
        "bots": tournament.takes_bots,
    }


class RunningForm(forms.Form):
    """What can change after the start. A number that is left out stays as it is."""

    name = forms.CharField(required=False)
    rounds = forms.CharField(required=False)
    pause = one_of(_("The pause, in seconds, must be {choices:or}."), *map(str, PAUSES))
    ai_level = one_of(_("The AI’s level must be {choices:or}."), *map(str, LEVELS))
    listed = forms.BooleanField(required=False)

    def __init__(self, *args: Any, old_name: str = "", by_staff: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.old_name, self.by_staff = old_name, by_staff

    def clean_name(self) -> str:
        if not (name := names.tidy(self.cleaned_data["name"])):
            raise forms.ValidationError(_("Give the tournament a name."))
        if len(name) > LONGEST_NAME:
            fault = _("A tournament’s name has at most {count} characters.")
            raise forms.ValidationError(fault.format(count=LONGEST_NAME))
        if name != self.old_name and (unfit := fault_in(name, Kind.TITLE, by_staff=self.by_staff)):
            raise forms.ValidationError(unfit.label)
        return name

    def clean_rounds(self) -> int | None:
        """For a round robin the field is hidden, and what cannot be seen must not refuse the form."""
        if self.data.get("format") == Format.ROUND_ROBIN:
            return None
        fault = _("The number of rounds must be from 1 to {most}.").format(most=MOST_ROUNDS)
        messages = dict.fromkeys(("invalid", "min_value", "max_value"), fault)
        number = forms.IntegerField(
            required=False, min_value=1, max_value=MOST_ROUNDS, error_messages=messages
        )
        rounds: int | None = number.clean(self.cleaned_data["rounds"])
        return rounds

    @property
    def choices(self) -> dict[str, Any]:
        """By the model's field names."""
        data = self.cleaned_data
        numbers = self.data.keys() & {"rounds", "pause", "ai_level"}
        choices = {name: int(data[name]) if data[name] else None for name in numbers}
        return choices | {"name": data["name"], "is_listed": data["listed"]}


class TournamentForm(RunningForm, TermsForm):
    """With the rules, which are fixed once it has started."""

    format = one_of(_("The format must be {choices:or}."), *Format.values)
    opening = one_of(_("The opening must be {choices:or}."), "free", BALLOT)
    games = one_of(_("The number of games for each pairing must be {choices:or}."), "1", "2")
    bots = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data, ruleset = super().clean(), self.chosen_ruleset
        if data.get("opening") == BALLOT and not ruleset.ballots:
            self.add_error("opening", no_ballots_in(ruleset))
        return data

    @property
    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        return super().choices | {
            "format": data["format"] or Format.SWISS,
            "rounds": data["rounds"],
            "ruleset": self.chosen_ruleset,
            "time_control": data["clock"],
            "draws": data["draws"] or Draws.TOURNAMENT,
            "has_ballots": data["opening"] == BALLOT,
            "games": int(data["games"] or 1),
            "rated": data["rated"],
            "takes_bots": data["bots"],
        }
