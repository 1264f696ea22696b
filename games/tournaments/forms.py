"""A tournament's settings. A choice left out takes its default."""

from typing import Any

from django import forms

from games.ai.levels import LEVELS
from games.engine import Draws, Ruleset
from games.forms import BALLOT, SeekForm, one_of
from games.tournaments import names
from games.tournaments.models import Format, Tournament
from games.tournaments.pairing.swiss import MOST_ROUNDS

LONGEST_NAME = 80
CLOCKS = {
    "3+2": "3+2",
    "5+3": "5+3",
    "10+5": "10+5",
    "15+10": "15+10",
    "": "No clock",
    "1d": "1 day",
    "3d": "3 days",
    "7d": "7 days",
}
# By their seconds.
PAUSES = {
    30: "30 seconds",
    60: "1 minute",
    120: "2 minutes",
    300: "5 minutes",
    900: "15 minutes",
    3600: "1 hour",
    86_400: "1 day",
}
_FIRST_CHOICES = Tournament(
    format=Format.SWISS, ruleset=Ruleset.AMERICAN, draws=Draws.TOURNAMENT, time_control="5+3"
)


def shown_choices(tournament: Tournament = _FIRST_CHOICES) -> dict[str, str]:
    """As the form's fields hold them."""
    is_usual_clock = tournament.time_control in CLOCKS
    return {
        "name": tournament.name,
        "format": tournament.format,
        "rounds": str(tournament.rounds or ""),
        "ruleset": tournament.ruleset,
        "clock": tournament.time_control,
        "other_clock": "" if is_usual_clock else tournament.time_control,
        "draws": tournament.draws,
        "opening": BALLOT if tournament.has_ballots else "",
        "games": str(tournament.games),
        "rated": "on" if tournament.rated else "",
        "pause": str(tournament.pause or ""),
        "ai_level": str(tournament.ai_level or ""),
        "listed": "on" if tournament.is_listed else "",
    }


class RunningForm(forms.Form):
    """What can change at any time."""

    name = forms.CharField(required=False)
    rounds = forms.CharField(required=False)
    pause = one_of("The pause, in seconds,", *map(str, PAUSES))
    ai_level = one_of("The AI’s level", *map(str, LEVELS))
    listed = forms.BooleanField(required=False)

    def clean_name(self) -> str:
        if not (name := names.tidy(self.cleaned_data["name"])):
            raise forms.ValidationError("Give the tournament a name.")
        if len(name) > LONGEST_NAME:
            raise forms.ValidationError(f"A tournament’s name has at most {LONGEST_NAME} characters.")
        return name

    def clean_rounds(self) -> int | None:
        """For a round robin the field is hidden, and what cannot be seen must not refuse the form."""
        if self.data.get("format") == Format.ROUND_ROBIN:
            return None
        fault = f"The number of rounds must be from 1 to {MOST_ROUNDS}."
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
        return {
            "name": data["name"],
            "pause": int(data["pause"]) if data["pause"] else None,
            "ai_level": int(data["ai_level"]) if data["ai_level"] else None,
            "is_listed": data["listed"],
            **({"rounds": data["rounds"]} if "rounds" in self.data else {}),
        }


class TournamentForm(RunningForm, SeekForm):
    """With the rules, which are fixed once it has started."""

    format = one_of("The format", *Format.values)
    draws = one_of("The draw rule", Draws.TOURNAMENT, Draws.STANDARD)
    opening = one_of("The opening", "free", BALLOT)
    games = one_of("The number of games for each pairing", "1", "2")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("opening") == BALLOT and data.get("ruleset") == Ruleset.INTERNATIONAL:
            self.add_error(
                "opening",
                "Ballots are for American rules, not flying kings. Choose American, or free openings.",
            )
        return data

    @property
    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        return super().choices | {
            "format": data["format"] or Format.SWISS,
            "rounds": data["rounds"],
            "ruleset": data["ruleset"] or Ruleset.AMERICAN,
            "time_control": data["clock"],
            "draws": data["draws"] or Draws.TOURNAMENT,
            "has_ballots": data["opening"] == BALLOT,
            "games": int(data["games"] or 1),
            "rated": data["rated"],
        }
