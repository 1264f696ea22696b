"""What the analysis board sends to be saved or downloaded."""

from typing import Any

from django import forms

from games.engine import pdn
from games.engine.pdn import reader


class GameField(forms.CharField):
    """One game from the analysis board, as PDN. It cleans to a record."""

    def clean(self, value: Any) -> Any:
        try:
            games = reader.split(super().clean(value), limits=reader.Limits(megabytes=1, games=1))
        except reader.TooLargeError as error:
            raise forms.ValidationError("Send exactly one game, of at most 1 MB.") from error
        except pdn.PdnError as error:
            raise forms.ValidationError(str(error)) from error
        if not games:
            raise forms.ValidationError("Send exactly one game.")
        record = reader.read_game(games[0])
        if fault := record.error or record.note:
            raise forms.ValidationError(f"This cannot be kept as it stands. {fault}")
        return record


class GameForm(forms.Form):
    pdn = GameField()
