"""What the analysis board sends to be saved or downloaded."""

from django import forms
from django.utils.translation import gettext as _

from games.engine.pdn import PdnError, Record, decoding, reader


class GameForm(forms.Form):
    pdn = forms.CharField()

    def clean_pdn(self) -> Record:
        if len((text := self.cleaned_data["pdn"]).encode(errors="replace")) > reader.MEGABYTE:
            raise forms.ValidationError(_("Send exactly one game, of at most 1 MB."))
        try:
            games = reader.find_games(decoding.to_text(text)[0], None, most=2, is_guess=False)
        except PdnError as error:
            raise forms.ValidationError(str(error)) from error
        if len(games) != 1:
            raise forms.ValidationError(_("Send exactly one game."))
        record = reader.read_game(games[0])
        if fault := record.error or record.note:
            raise forms.ValidationError(_("This cannot be kept as it stands. {reason}").format(reason=fault))
        return record
