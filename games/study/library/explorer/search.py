"""Finds a collection's games, through its index."""

import re
from collections.abc import Mapping
from functools import reduce
from typing import Any

import numpy as np
from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from numpy.typing import NDArray

from games import wording
from games.engine import DEFAULT_RULESET, FenError, Position, Ruleset, Side, openings
from games.engine.notation import read_fen
from games.engine.pdn.results import RESULT_FOR, result_names
from games.study.library.explorer import index, terms
from games.study.library.explorer.terms import RESULTS, Fact
from games.study.models import Collection

Mask = NDArray[np.bool_]

_PLAYERS_RESULTS = {"": _("Any result"), "won": _("The player won"), "lost": _("The player lost")}
_KINDS = {
    "": _("All games"),
    Fact.ANNOTATED: _("With notes"),
    Fact.SET_UP: _("From a set-up position"),
    Fact.FAULT: _("Not read in full"),
    Fact.WARNING: _("With a warning from the import"),
}
_OPENINGS = {"": _("Any opening")} | {
    name: name for name in sorted(name for ruleset in Ruleset for name in ruleset.opening_names)
}


class NameField(forms.CharField):
    def clean(self, value: Any) -> Any:
        """To its words."""
        words = terms.words_of(typed := super().clean(value))
        if typed and not words:
            raise forms.ValidationError(_("Type the start of a name."))
        return words


def _results(rulesets: list[Ruleset]) -> dict[str, Any]:
    """By colour, unless the same colour does not begin in all of them."""
    names: dict[str, Any] = result_names(rulesets[0])
    if len({one.colours for one in rulesets}) > 1:
        names[RESULT_FOR[Side.RED]] = _("The first mover won")
        names[RESULT_FOR[Side.BLACK]] = _("The second mover won")
    return names


class SearchForm(forms.Form):
    player = NameField(label=_("Player"), required=False, max_length=80)
    opponent = NameField(label=_("Opponent"), required=False, max_length=80)
    result = forms.ChoiceField(label=_("Result"), required=False)
    year = forms.CharField(
        label=_("Year"), required=False, max_length=20, widget=forms.TextInput({"placeholder": "1950-1959"})
    )
    opening = forms.ChoiceField(label=_("Opening"), required=False, choices=_OPENINGS)
    ruleset = forms.ChoiceField(label=_("Ruleset"), required=False)
    kind = forms.ChoiceField(label=pgettext_lazy("which games", "Show"), required=False, choices=_KINDS)
    fen = forms.CharField(
        label=_("Position, as a FEN"),
        required=False,
        max_length=400,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )

    def __init__(self, data: Mapping[str, Any], rulesets: list[Ruleset]) -> None:
        """`rulesets` are those that have games. No other is offered, nor a filter that could find nothing."""
        super().__init__(data)
        chosen = [one for one in Ruleset if one == data.get("ruleset")]
        self._rulesets = chosen or rulesets or [DEFAULT_RULESET]
        offered = {one: wording.ruleset_title(one) for one in Ruleset if one in (*rulesets, *chosen)}
        self.fields["ruleset"].choices = {"": _("Any ruleset")} | offered  # type: ignore[attr-defined]
        self.fields["result"].choices = _PLAYERS_RESULTS | _results(self._rulesets)  # type: ignore[attr-defined]
        self._is_useful = {
            "ruleset": len(offered) > 1,
            "opening": any(one.opening_names for one in self._rulesets),
        }

    def filters(self) -> list[forms.BoundField]:
        return [field for field in self if self._is_useful.get(field.name, True) or field.data]

    def clean_year(self) -> list[int]:
        if not (typed := self.cleaned_data["year"]):
            return []
        if not (found := re.fullmatch(r"(\d{4})(?:\D{1,5}(\d{4}|\d{2}))?", typed)):
            raise forms.ValidationError(_("Give a year like 1954, or two like 1950-1959."))
        last = found[2] or found[1]
        return sorted([int(found[1]), int(found[1][: 4 - len(last)] + last)])

    def clean_fen(self) -> dict[Ruleset, Position]:
        """What it means under each ruleset whose board it fits."""
        positions, faults = {}, []
        for ruleset in self._rulesets if self.cleaned_data["fen"] else ():
            try:
                positions[ruleset] = read_fen(self.cleaned_data["fen"], ruleset)
            except FenError as error:
                faults.append(str(error))
        if faults and not positions:
            raise forms.ValidationError(faults[0])
        return positions

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("result") in ("won", "lost") and data.get("player") == []:
            self.add_error("player", _("Name the player who won or lost."))
        return data


def having(index_name: str, fact: Fact) -> list[int]:
    """The games' numbers, in order."""
    return sorted(index.look_up(index_name, terms.text_key(fact)).numbers.tolist())


def problems_of(collection: Collection) -> list[int]:
    return having(collection.index_name, Fact.SET_UP)


def count_reaching(index_name: str, ruleset: Ruleset, position: Position) -> int:
    return len(index.look_up(index_name, terms.position_key(ruleset, position)).numbers)


def find(collection: Collection, asked: dict[str, Any]) -> list[int]:
    """The numbers of the games that fit a `SearchForm`, in order."""
    index_name = collection.index_name
    games = index.look_up(index_name, terms.text_key(Fact.GAME))

    def have(key: bytes) -> Mask:
        return np.isin(games.numbers, index.look_up(index_name, key).numbers, kind="table")

    def reach(positions: dict[Ruleset, Position]) -> Mask:
        return reduce(np.logical_or, (have(terms.position_key(*one)) for one in positions.items()))

    def plays(side: Side) -> Mask:
        """The player has this side, against the opponent, with the result that was asked for."""
        found = np.ones(len(games.numbers), bool)
        for seat, words in ((side, asked["player"]), (side.opponent, asked["opponent"])):
            for word in words:
                found &= have(terms.word_key(seat, word))
        if winner := {"won": side, "lost": side.opponent}.get(asked["result"]):
            found &= games.results == RESULTS.index(RESULT_FOR[winner])
        return found

    fits = np.ones(len(games.numbers), bool)
    if asked["player"] or asked["opponent"]:
        fits &= plays(Side.RED) | plays(Side.BLACK)
    if asked["result"] in RESULTS:
        fits &= games.results == RESULTS.index(asked["result"])
    if years := asked["year"]:
        fits &= (years[0] <= games.values) & (games.values <= years[1])
    if asked["opening"]:
        fits &= reach(_named_positions(asked["opening"]))
    if asked["ruleset"]:
        fits &= np.isin(games.numbers, collection.numbers_under(asked["ruleset"]))
    if asked["kind"]:
        fits &= have(terms.text_key(asked["kind"]))
    if asked["fen"]:
        fits &= reach(asked["fen"])
    return sorted(games.numbers[fits].tolist())


def _named_positions(opening: str) -> dict[Ruleset, Position]:
    return {
        ruleset: read_fen(fen, ruleset)
        for ruleset in Ruleset
        for fen, name in openings.named_positions(ruleset).items()
        if name == opening
    }
