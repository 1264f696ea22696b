from typing import Any

from django import forms

from games.engine import pdn
from games.study.library.uploads import NewImport


class ImportForm(forms.Form):
    file = forms.FileField(label="A PDN file", required=False, allow_empty_file=True)
    text = forms.CharField(
        label="Or paste the games",
        required=False,
        widget=forms.Textarea(
            {"rows": 6, "placeholder": "1. 11-15 23-19 2. 8-11 22-17", "spellcheck": "false"}
        ),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file is None and not text:
            raise forms.ValidationError("Choose a file, or paste some games.")
        if file is not None and text:
            raise forms.ValidationError("Give a file or pasted text, not both.")
        data = text or file.read(pdn.MAX_BYTES + 1)
        try:
            games = pdn.split(data)
        except pdn.PdnError as error:
            raise forms.ValidationError(str(error)) from error
        if not games:
            raise forms.ValidationError("No game was found in that. A game has moves like 1. 11-15 23-19.")
        name, size = ("Pasted games", len(text.encode())) if text else (file.name[:100], file.size)
        return self.cleaned_data | {"new_import": NewImport.of(name, games, size)}

    def unbound(self) -> "ImportForm":
        """The form to try again with: it keeps the pasted text, and reads nothing."""
        return ImportForm(initial={"text": self["text"].data})
