import re
import unicodedata
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import wording
from games.ai.levels import LEVELS
from games.engine import DEFAULT_RULESET, Draws, FenError, MoveError, Ruleset, Side, State, messages
from games.engine.clock import read_time_control
from games.engine.messages import SideName
from games.engine.notation import read_fen
from games.engine.setups import check_playable
from games.lobby.countries import OWN_RULESETS, game_of_language
from games.lobby.seeks import Terms
from games.models import Kind, Mode
from games.play.setup import Options, draw_ballot

BALLOT = "ballot"
LIVE_CLOCKS = ("1+0", "2+1", "3+2", "5+3", "10+5", "15+10")
SLOW_CLOCKS = ("1d", "3d", "7d", "14d")
LISTED_CLOCKS = (*LIVE_CLOCKS, "", *SLOW_CLOCKS)
MOST_CLOCKS = 8
HAVE_BALLOTS = [ruleset for ruleset in Ruleset if ruleset.ballots]


def default_choices(ruleset: Ruleset) -> dict[str, str]:
    players = {"red": "human", "black": "ai", "level": "2", "ai_clock": "", "color": "red"}
    terms = {"ruleset": ruleset.value, "draws": ruleset.default_draws.value, "clock": "", "opening": ""}
    return {"mode": "screen", **players, **terms}


def first_visit_choices() -> dict[str, str]:
    """What the panel shows until the visitor has chosen otherwise."""
    return default_choices(game_of_language()) | {"level": "1"}


_CHOICES = tuple(default_choices(DEFAULT_RULESET))
REMEMBERED = (*_CHOICES, "rated")


def ruleset_from(text: str | None) -> Ruleset:
    """For a query string, where anything unknown means the default."""
    return next((ruleset for ruleset in Ruleset if ruleset == text), DEFAULT_RULESET)


def one_of(fault: object, *values: str) -> forms.ChoiceField:
    """`fault` is a lazy sentence, in which `{choices:or}` lists the values."""
    message = lazy(lambda: messages.language.format(str(fault), choices=values), str)()
    choices = [(value, value) for value in values]
    return forms.ChoiceField(choices=choices, required=False, error_messages={"invalid_choice": message})


def error_messages(form: forms.Form) -> list[str]:
    return [str(message) for errors in form.errors.values() for message in errors]


def no_ballots_in(ruleset: Ruleset) -> str:
    if ruleset not in OWN_RULESETS:
        fault = _("{ruleset} rules have no ballots. Choose a free opening.")
        return fault.format(ruleset=wording.ruleset_name(ruleset))
    fault = _("Ballots are for {rulesets} rules, not {summary}. Choose {rulesets}, or a free opening.")
    return fault.format(rulesets=wording.ruleset_names(HAVE_BALLOTS, "or"), summary=_(ruleset.summary))


def _read_clock(text: str) -> str:
    return "" if text in ("", "none") else str(read_time_control(text))


class ClockForm(forms.Form):
    """The terms that every game has. A choice left out takes its default."""

    ruleset = one_of(_("The ruleset must be {choices:or}."), *Ruleset)
    rated = forms.BooleanField(required=False)
    clock = forms.CharField(required=False)
    # The panel's own field for a clock that it does not list.
    other_clock = forms.CharField(required=False)

    def clean_other_clock(self) -> str:
        typed = self.cleaned_data["other_clock"] or self.cleaned_data.get("clock", "")
        self.cleaned_data["clock"] = ""
        try:
            self.cleaned_data["clock"] = _read_clock(typed)
        except ValueError as error:
            if self.uses_clock():
                raise forms.ValidationError(str(error)) from error
        return ""

    def uses_clock(self) -> bool:
        return True

    @property
    def chosen_ruleset(self) -> Ruleset:
        return ruleset_from(self.cleaned_data.get("ruleset"))


class SeekForm(ClockForm):
    """What two strangers must agree on. `clock` may be given several times."""

    background = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        given = self.data.getlist("clock")  # type: ignore[attr-defined]
        data["clocks"] = (data.get("clock", ""),)
        if len(given) > MOST_CLOCKS:
            raise forms.ValidationError(
                _("A search can accept at most {count} clocks.").format(count=MOST_CLOCKS)
            )
        if len(given) > 1 and not self.errors:
            try:
                data["clocks"] = tuple(dict.fromkeys(map(_read_clock, given)))
            except ValueError as error:
                raise forms.ValidationError(str(error)) from error
        if len(set(map(Kind.online, data["clocks"]))) > 1:
            raise forms.ValidationError(
                _("A search is for minutes or for days. Start one of each to have both.")
            )
        return data

    @property
    def terms(self) -> Terms:
        return Terms(self.chosen_ruleset, self.cleaned_data["clocks"], self.cleaned_data["rated"])


class TermsForm(ClockForm):
    """With the draw rule and the opening, which only the site's own rulesets let a player choose."""

    draws = one_of(_("The draw rule must be {choices:or}."), Draws.STANDARD, Draws.TOURNAMENT)

    @property
    def unoffered(self) -> tuple[str, ...]:
        return () if self.chosen_ruleset in OWN_RULESETS else ("draws", "opening")

    def clean(self) -> dict[str, Any]:
        data, ruleset = self.cleaned_data, self.chosen_ruleset
        # Our pages send these even while they are hidden, and what cannot be seen must not refuse the form.
        if self.data.get("from_page"):
            data.update(dict.fromkeys(self.unoffered, ""))
        if data.get("draws") and data["draws"] not in ruleset.draws:
            fault = _("{ruleset} rules have only tournament draws.")
            self.add_error("draws", fault.format(ruleset=wording.ruleset_name(ruleset)))
        return data


class SetupForm(TermsForm):
    """The set-up panel."""

    mode = one_of(_("The mode must be {choices:or}."), *Mode.values)
    red = forms.CharField(required=False)
    black = forms.CharField(required=False)
    level = one_of(_("The difficulty level must be {choices:or}."), *map(str, LEVELS))
    color = one_of(_("Your colour must be {choices:or}."), *Side)
    fen = forms.CharField(
        required=False,
        max_length=400,
        error_messages={"max_length": _("The starting position is too long to be a FEN.")},
    )
    quiet = forms.IntegerField(
        required=False,
        min_value=0,
        error_messages=dict.fromkeys(
            ("invalid", "min_value"), _("The draw count must be a number from 0 up.")
        ),
    )
    # Made on the front page's board.
    move = forms.CharField(required=False, max_length=80)
    opening = forms.CharField(required=False)
    opponent = forms.CharField(required=False)
    # The panel keeps this apart from `clock`, so that a friend's clock is not carried over to the AI.
    ai_clock = one_of(_("The clock against the AI must be {choices:or}."), *LIVE_CLOCKS)

    def clean_opponent(self) -> User | None:
        if not (name := self.cleaned_data["opponent"].removeprefix("@")):
            return None
        opponent = User.named(name).filter(is_active=True).first()
        if opponent is None:
            raise forms.ValidationError(
                _("No player is named “{name}”.").format(name=Truncator(name).chars(40))
            )
        return opponent

    def clean_opening(self) -> str:
        """Empty, `BALLOT`, or the three moves of one ballot, joined by commas."""
        words = tuple(self.cleaned_data["opening"].lower().replace(",", " ").split())
        if words in ((), ("free",)):
            return ""
        if words != (BALLOT,) and not any(words in ruleset.ballots for ruleset in Ruleset):
            raise forms.ValidationError(
                _("The opening must be free, ballot, or the three moves of a ballot.")
            )
        return ",".join(words)

    def clean(self) -> dict[str, Any]:
        data, ruleset = super().clean(), self.chosen_ruleset
        for side in Side:
            if data.get(side) not in (None, "", "human", "ai"):
                fault = _("{side}’s player must be human or ai.")
                self.add_error(side, fault.format(side=SideName(ruleset, side)))
        if data.get("red") == "ai" and not data.get("black"):
            data["black"] = "human"
        if self.data.get("opponent", "").strip():
            if data.get("mode") == Mode.SCREEN:
                self.add_error(None, _("A challenge is an online game, so its mode must be friend."))
            data["mode"] = Mode.FRIEND
        for name, default in default_choices(ruleset).items():
            data[name] = data.get(name) or default
        if data["mode"] == Mode.SCREEN and data["red"] == data["black"] == "ai":
            fault = _("The AI can play only one side. Give {first_side} or {second_side} to a human.")
            first, second = (SideName(ruleset, side) for side in Side)
            self.add_error(None, fault.format(first_side=first, second_side=second))
        try:
            position = read_fen(data["fen"], ruleset) if data.get("fen") else ruleset.start
            start = State(ruleset, Draws(data["draws"]), position, data.get("quiet") or 0)
            check_playable(start)
        except FenError as error:
            self.add_error("fen", _("Starting position: {fault}").format(fault=error))
            return data
        data["start"] = start
        if data["rated"] and self.has_custom_start and self.can_be_rated:
            self.add_error(
                None, _("A rated game has no custom starting position. Untick Rated, or clear it.")
            )
        if data["opening"]:
            self._check_ballot(start)
        elif data.get("move"):
            self._check_first_move(start)
        return data

    def _check_ballot(self, start: State) -> None:
        data = self.cleaned_data
        fault: object
        if not start.ruleset.ballots:
            fault = no_ballots_in(start.ruleset)
        elif self.has_custom_start:
            fault = _("A ballot has no custom starting position. Clear it, or choose a free opening.")
        elif data.get("move"):
            fault = _("A ballot makes the first three moves for you, so you cannot give a first move.")
        elif data["opening"] != BALLOT and data["rated"] and self.can_be_rated:
            fault = _("A rated game draws its ballot by lot. Untick Rated, or choose Three-move ballot.")
        else:
            return
        self.add_error(None, str(fault))

    def _check_first_move(self, start: State) -> None:
        if self.cleaned_data["mode"] != Mode.SCREEN or start.turn is self.ai_side:
            self.add_error(
                "move", _("A first move needs a game on this screen in which a human moves first.")
            )
            return
        try:
            start.find_move(self.cleaned_data["move"])
        except MoveError as error:
            self.add_error("move", _("First move: {fault}").format(fault=error))

    def uses_clock(self) -> bool:
        """On one screen the panel hides its clocks, and what cannot be seen must not refuse the form."""
        is_online = self.data.get("mode") == Mode.FRIEND or self.data.get("opponent")
        return bool(is_online or not (self.data.get("from_page") or self.data.get("other_clock")))

    @property
    def time_control(self) -> str:
        """On one screen, only a game against the AI has a clock, and never one of days."""
        data = self.cleaned_data
        clock: str = data["clock"] if self.uses_clock() else ""
        if data["mode"] == Mode.FRIEND:
            return clock
        clock = data["ai_clock"] or clock
        return clock if self.ai_side and Kind.online(clock) == Kind.LIVE else ""

    @property
    def own_choices(self) -> list[str]:
        """The fields that the player chose, and that no link or button chose for them."""
        named = self.data.get("remember")
        return [name for name in REMEMBERED if named is None or name in named.split()]

    @property
    def can_be_rated(self) -> bool:
        return self.cleaned_data["mode"] == Mode.FRIEND or bool(self.ai_side)

    @property
    def has_custom_start(self) -> bool:
        start = self.cleaned_data["start"]
        return bool(start.position != start.ruleset.start or start.quiet)

    @property
    def offers_rated(self) -> bool:
        """Whether the player could have ticked Rated with the other choices as they are."""
        return (
            self.can_be_rated and not self.has_custom_start and self.cleaned_data["opening"] in ("", BALLOT)
        )

    @property
    def choices(self) -> dict[str, str]:
        """What the panel shows as chosen, even when the form was refused."""
        return {name: self.cleaned_data[name] for name in _CHOICES if name not in self.unoffered}

    @property
    def options(self) -> Options:
        """Each call draws a ballot afresh, if one was asked for."""
        start, asked = self.cleaned_data["start"], self.cleaned_data["opening"]
        opening = draw_ballot(start.ruleset) if asked == BALLOT else tuple(asked.replace(",", " ").split())
        rated = self.cleaned_data["rated"]
        return Options(
            start.ruleset, start.draws, start.position, rated, self.time_control, start.quiet, opening
        )

    @property
    def ai_side(self) -> Side | None:
        return next((side for side in Side if self.cleaned_data[side] == "ai"), None)


class JoinForm(forms.Form):
    code = forms.CharField(
        max_length=500,
        error_messages=dict.fromkeys(
            ("required", "max_length"), _("Enter the six-digit code from your friend.")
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
            raise forms.ValidationError(_("A code is six digits, like 047 316."))
        return f"{int(digits):06}"
