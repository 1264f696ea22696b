"""What the analysis board sends to be saved or downloaded."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine import pdn
from games.engine.pdn import decoding, reader


class GameField(forms.CharField):
    """One game from the analysis board, as PDN. It cleans to a record."""

    def clean(self, value: Any) -> Any:
        if len((text := super().clean(value)).encode(errors="replace")) > reader.MEGABYTE:
            raise forms.ValidationError(_("Send exactly one game, of at most 1 MB."))
        try:
            games = reader.find_games(decoding.to_text(text)[0], None, most=2, is_guess=False)
        except pdn.PdnError as error:
            raise forms.ValidationError(str(error)) from error
        if len(games) != 1:
            raise forms.ValidationError(_("Send exactly one game."))
        record = reader.read_game(games[0])
        if fault := record.error or record.note:
            raise forms.ValidationError(_("This cannot be kept as it stands. {reason}").format(reason=fault))
        return record


class GameForm(forms.Form):
    pdn = GameField()
