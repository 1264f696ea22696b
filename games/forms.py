import re
import unicodedata
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import Truncator

from accounts.models import User
from games.ai.levels import LEVELS
from games.engine import Draws, FenError, MoveError, Ruleset, Side, State, openings
from games.engine.board import START
from games.engine.clock import read_time_control
from games.engine.notation import read_fen
from games.engine.setups import check_playable
from games.models import Mode
from games.play.setup import Options, draw_ballot

DEFAULT_CHOICES = {
    "mode": "screen",
    "ruleset": "american",
    "red": "human",
    "black": "ai",
    "level": "2",
    "color": "red",
    "draws": "standard",
    "clock": "",
    "opening": "",
}
# What the panel shows until the visitor has chosen otherwise.
FIRST_VISIT_CHOICES = DEFAULT_CHOICES | {"level": "1"}
REMEMBERED = (*DEFAULT_CHOICES, "rated")
BALLOT = "ballot"


def ruleset_from(text: str | None) -> Ruleset:
    """For a query string, where anything unknown means the default."""
    return next((ruleset for ruleset in Ruleset if ruleset == text), Ruleset.AMERICAN)


def one_of(label: str, *values: str) -> forms.ChoiceField:
    message = f"{label} must be {', '.join(values[:-1])} or {values[-1]}."
    return forms.ChoiceField(
        choices=[(value, value) for value in values],
        required=False,
        error_messages={"invalid_choice": message},
    )


def error_messages(form: forms.Form) -> list[str]:
    return [str(message) for messages in form.errors.values() for message in messages]


class SeekForm(forms.Form):
    """What two strangers must agree on. A choice left out takes its default."""

    ruleset = one_of("The ruleset", *Ruleset)
    rated = forms.BooleanField(required=False)
    clock = forms.CharField(required=False)
    # The panel's own field for a clock that it does not list.
    other_clock = forms.CharField(required=False)

    def clean_other_clock(self) -> str:
        typed = self.cleaned_data["other_clock"] or self.cleaned_data.get("clock", "")
        self.cleaned_data["clock"] = ""
        if typed and typed != "none":
            try:
                self.cleaned_data["clock"] = str(read_time_control(typed))
            except ValueError as error:
                if self.uses_clock:
                    raise forms.ValidationError(str(error)) from error
        return ""

    @property
    def uses_clock(self) -> bool:
        return True

    @property
    def messages(self) -> list[str]:
        return error_messages(self)

    @property
    def options(self) -> Options:
        data = self.cleaned_data
        time_control = read_time_control(data["clock"]) if data["clock"] else None
        return Options(
            Ruleset(data["ruleset"] or Ruleset.AMERICAN), rated=data["rated"], time_control=time_control
        )


class SetupForm(SeekForm):
    """The set-up panel."""

    mode = one_of("The mode", *Mode.values)
    red = one_of("Red’s player", "human", "ai")
    black = one_of("Black’s player", "human", "ai")
    level = one_of("The difficulty level", *map(str, LEVELS))
    color = one_of("Your colour", *Side)
    draws = one_of("The draw rule", Draws.STANDARD, Draws.TOURNAMENT)
    fen = forms.CharField(
        required=False,
        max_length=400,
        error_messages={"max_length": "The starting position is too long to be a FEN."},
    )
    quiet = forms.IntegerField(
        required=False,
        min_value=0,
        error_messages=dict.fromkeys(("invalid", "min_value"), "The draw count must be a number from 0 up."),
    )
    # Made on the front page's board.
    move = forms.CharField(required=False, max_length=80)
    opening = forms.CharField(required=False)
    opponent = forms.CharField(required=False)

    def clean_opponent(self) -> User | None:
        if not (name := self.cleaned_data["opponent"].removeprefix("@")):
            return None
        opponent = User.named(name).filter(is_active=True).first()
        if opponent is None:
            raise forms.ValidationError(f"No player is named “{Truncator(name).chars(40)}”.")
        return opponent

    def clean_opening(self) -> str:
        """Empty, `BALLOT`, or the three moves of one ballot, joined by commas."""
        words = tuple(self.cleaned_data["opening"].lower().replace(",", " ").split())
        if words in ((), ("free",)):
            return ""
        if words != (BALLOT,) and words not in openings.BALLOTS:
            raise forms.ValidationError("The opening must be free, ballot, or the three moves of a ballot.")
        return ",".join(words)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("red") == "ai" and not data.get("black"):
            data["black"] = "human"
        if self.data.get("opponent", "").strip():
            if data.get("mode") == Mode.SCREEN:
                self.add_error(None, "A challenge is an online game, so its mode must be friend.")
            data["mode"] = Mode.FRIEND
        for name, default in DEFAULT_CHOICES.items():
            data[name] = data.get(name) or default
        if data["mode"] == Mode.SCREEN and data["red"] == data["black"] == "ai":
            self.add_error(None, "The AI can play only one side. Give Red or Black to a human.")
        try:
            position = read_fen(data["fen"]) if data.get("fen") else START
            start = State(Ruleset(data["ruleset"]), Draws(data["draws"]), position, data.get("quiet") or 0)
            check_playable(start)
        except FenError as error:
            self.add_error("fen", f"Starting position: {error}")
            return data
        data["start"] = start
        if data["rated"] and (position != START or start.quiet) and self.can_be_rated:
            self.add_error(None, "A rated game has no custom starting position. Untick Rated, or clear it.")
        if data["opening"]:
            self._check_ballot(start)
        elif data.get("move"):
            self._check_first_move(start)
        return data

    def _check_ballot(self, start: State) -> None:
        data = self.cleaned_data
        if start.ruleset is not Ruleset.AMERICAN:
            fault = "Ballots are for American rules, not flying kings. Choose American, or a free opening."
        elif start.position != START or start.quiet:
            fault = "A ballot has no custom starting position. Clear it, or choose a free opening."
        elif data.get("move"):
            fault = "A ballot makes the first three moves for you, so you cannot give a first move."
        elif data["opening"] != BALLOT and data["rated"] and self.can_be_rated:
            fault = "A rated game draws its ballot by lot. Untick Rated, or choose Three-move ballot."
        else:
            return
        self.add_error(None, fault)

    def _check_first_move(self, start: State) -> None:
        if self.cleaned_data["mode"] != Mode.SCREEN or start.turn is self.ai_side:
            self.add_error("move", "A first move needs a game on this screen in which a human moves first.")
            return
        try:
            start.find_move(self.cleaned_data["move"])
        except MoveError as error:
            self.add_error("move", f"First move: {error}")

    @property
    def uses_clock(self) -> bool:
        """On one screen the clock's fields are hidden, and what cannot be seen must not refuse the form."""
        return self.data.get("mode") == Mode.FRIEND or bool(self.data.get("opponent"))

    @property
    def own_choices(self) -> list[str]:
        """The fields that the player chose, and that no link or button chose for them."""
        named = self.data.get("remember")
        return [name for name in REMEMBERED if named is None or name in named.split()]

    @property
    def can_be_rated(self) -> bool:
        return self.cleaned_data["mode"] == Mode.FRIEND or self.ai_side is not None

    @property
    def offers_rated(self) -> bool:
        """Whether the player could have ticked Rated with the other choices as they are."""
        start = self.cleaned_data["start"]
        is_usual_start = start.position == START and not start.quiet
        return self.can_be_rated and is_usual_start and self.cleaned_data["opening"] in ("", BALLOT)

    @property
    def choices(self) -> dict[str, str]:
        """What the panel shows as chosen, even when the form was refused."""
        return {name: self.cleaned_data[name] for name in DEFAULT_CHOICES}

    @property
    def options(self) -> Options:
        """Each call draws a ballot afresh, if one was asked for."""
        start, asked = self.cleaned_data["start"], self.cleaned_data["opening"]
        opening = draw_ballot() if asked == BALLOT else tuple(asked.replace(",", " ").split())
        return replace(
            super().options, draws=start.draws, start=start.position, quiet=start.quiet, opening=opening
        )

    @property
    def ai_side(self) -> Side | None:
        return next((side for side in Side if self.cleaned_data[side] == "ai"), None)


class JoinForm(forms.Form):
    code = forms.CharField(
        max_length=500,
        error_messages=dict.fromkeys(
            ("required", "max_length"), "Enter the six-digit code from your friend."
        ),
    )

    def clean_code(self) -> str:
        """Six digits, however they were spaced, or out of a pasted link."""
        text = unicodedata.normalize("NFKC", self.cleaned_data["code"])
        if in_link := re.search(r"/join/([0-9]{6})(?![0-9])", text):
            return in_link[1]
        # Spaces, dashes, and the invisible marks that chat apps put around numbers.
        digits = "".join(c for c in text if not c.isspace() and unicodedata.category(c) not in {"Pd", "Cf"})
        if len(digits) != 6 or not digits.isdecimal():
            raise forms.ValidationError("A code is six digits, like 047 316.")
        return f"{int(digits):06}"
