"""What the analysis board sends to be saved or downloaded."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine import pdn
from games.engine.pdn import reader
from games.engine.pdn.sentences import FileFault


class GameField(forms.CharField):
    """One game from the analysis board, as PDN. It cleans to a record."""

    def clean(self, value: Any) -> Any:
        try:
            games = reader.split(super().clean(value), limits=reader.Limits(megabytes=1, games=1))
        except pdn.PdnError as error:
            is_large = error.message.code in (FileFault.TOO_LARGE, FileFault.TOO_MANY_GAMES)
            reason = _("Send exactly one game, of at most 1 MB.") if is_large else str(error)
            raise forms.ValidationError(reason) from error
        if not games:
            raise forms.ValidationError(_("Send exactly one game."))
        record = reader.read_game(games[0])
        if fault := record.error or record.note:
            raise forms.ValidationError(_("This cannot be kept as it stands. {reason}").format(reason=fault))
        return record


class GameForm(forms.Form):
    pdn = GameField()
