"""Finds a collection's games, through its index."""

import re
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from django import forms
from numpy.typing import NDArray

from games.engine import FenError, Position, Ruleset, Side, openings
from games.engine.notation import read_fen
from games.engine.pdn.results import result_names
from games.study.library.explorer import index, listings, terms
from games.study.library.explorer.terms import RESULTS, Fact
from games.study.models import Collection

Mask = NDArray[np.bool_]

_WIN_OF = {Side.RED: RESULTS.index("1-0"), Side.BLACK: RESULTS.index("0-1")}
_RESULTS = {
    "": "Any result",
    "won": "The player won",
    "lost": "The player lost",
    **{result: str(name) for result, name in result_names(Ruleset.AMERICAN).items()},
}
_KINDS = {
    "": "All games",
    Fact.ANNOTATED: "With notes",
    Fact.SET_UP: "From a set-up position",
    Fact.FAULT: "Not read in full",
    Fact.REMARK: "With a remark on the import",
}


def problems_of(collection: Collection) -> list[int]:
    """The numbers of its games that can be played as exercises, in order."""
    listings.ensure_indexed(collection)
    return [int(number) for number in Search(listings.index_name(collection.id)).having(Fact.SET_UP)]


class NameField(forms.CharField):
    def clean(self, value: Any) -> Any:
        """To its words."""
        words = terms.words_of(typed := super().clean(value))
        if typed and not words:
            raise forms.ValidationError("Type the start of a name.")
        return words


class SearchForm(forms.Form):
    player = NameField(required=False, max_length=80)
    opponent = NameField(required=False, max_length=80)
    result = forms.ChoiceField(required=False, choices=_RESULTS)
    year = forms.CharField(
        required=False, max_length=20, widget=forms.TextInput({"placeholder": "1950-1959"})
    )
    opening = forms.ChoiceField(
        required=False, choices={"": "Any opening"} | {name: name for name in sorted(openings.NAMES)}
    )
    kind = forms.ChoiceField(label="Show", required=False, choices=_KINDS)
    fen = forms.CharField(
        label="Position, as a FEN",
        required=False,
        max_length=400,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )

    def clean_year(self) -> list[int]:
        if not (typed := self.cleaned_data["year"]):
            return []
        if not (found := re.fullmatch(r"(\d{4})(?:\D{1,5}(\d{4}|\d{2}))?", typed)):
            raise forms.ValidationError("Give a year like 1954, or two like 1950-1959.")
        last = found[2] or found[1]
        return sorted([int(found[1]), int(found[1][: 4 - len(last)] + last)])

    def clean_fen(self) -> Position | None:
        try:
            return read_fen(self.cleaned_data["fen"]) if self.cleaned_data["fen"] else None
        except FenError as error:
            raise forms.ValidationError(str(error)) from error

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("result") in ("won", "lost") and data.get("player") == []:
            self.add_error("player", "Name the player who won or lost.")
        return data


@dataclass(frozen=True)
class Search:
    index_name: str

    def having(self, fact: Fact) -> NDArray[np.int64]:
        """The games' numbers, in order."""
        return np.sort(index.look_up(self.index_name, terms.text_key(fact)).numbers)

    def count_reaching(self, ruleset: Ruleset, position: Position) -> int:
        return len(index.look_up(self.index_name, terms.position_key(ruleset, position)).numbers)

    def find(self, asked: dict[str, Any]) -> NDArray[np.int64]:
        """The numbers of the games that fit a `SearchForm`, in order."""
        games = index.look_up(self.index_name, terms.text_key(Fact.GAME))

        def have(key: int) -> Mask:
            return np.isin(games.numbers, index.look_up(self.index_name, key).numbers, kind="table")

        def plays(side: Side) -> Mask:
            """The player has this side, against the opponent, with the result that was asked for."""
            found = np.ones(len(games.numbers), bool)
            for seat, words in ((side, asked["player"]), (side.opponent, asked["opponent"])):
                for word in words:
                    found &= have(terms.word_key(seat, word))
            if asked["result"] in ("won", "lost"):
                found &= games.results == _WIN_OF[side if asked["result"] == "won" else side.opponent]
            return found

        fits = np.ones(len(games.numbers), bool)
        if asked["player"] or asked["opponent"]:
            fits &= plays(Side.RED) | plays(Side.BLACK)
        if asked["result"] in RESULTS:
            fits &= games.results == RESULTS.index(asked["result"])
        if years := asked["year"]:
            fits &= (years[0] <= games.values) & (games.values <= years[1])
        if name := asked["opening"]:
            fits &= have(
                terms.position_key(Ruleset.AMERICAN, read_fen(openings.fen_after(openings.NAMES[name])))
            )
        if asked["kind"]:
            fits &= have(terms.text_key(asked["kind"]))
        if position := asked["fen"]:
            fits &= reduce(
                np.logical_or, (have(terms.position_key(ruleset, position)) for ruleset in Ruleset)
            )
        return np.sort(games.numbers[fits])
