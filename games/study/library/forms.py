import codecs
from contextlib import suppress
from typing import Any

from django import forms

from accounts.identity.visitors import Visitor
from games.engine import Ruleset, pdn
from games.engine.pdn import decoding, reader
from games.study.library import scans, storage
from games.study.models import Collection

# By Python's own names for them.
ENCODINGS = {
    "": "Tell from the file",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1252": "Western (Windows-1252)",
    "iso8859-1": "Western (ISO 8859-1)",
    "cp850": "Western (DOS)",
    "mac-roman": "Western (old Mac)",
    "gb18030": "Chinese (GB 18030)",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
}
_RULESETS = {
    "": "Tell from the moves",
    Ruleset.AMERICAN: "American",
    Ruleset.INTERNATIONAL: "International (flying kings)",
}


class EncodingField(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        """An encoding has many names, such as windows-1251 for cp1251."""
        name = str(super().to_python(value))
        with suppress(LookupError, ValueError):
            return codecs.lookup(name).name if name else ""
        return name


class CollectionField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Collection) -> str:
        return f"{obj.name} ({obj.game_count:,})"


class TargetForm(forms.Form):
    """Where games are to go: one of the visitor's collections, or a new one."""

    collection = CollectionField(
        Collection.objects.none(),
        label="Into",
        required=False,
        empty_label="A new collection",
        error_messages={"invalid_choice": "That collection has been deleted, or is not yours."},
    )
    name = forms.CharField(label="Name of the new collection", max_length=100, required=False)

    def __init__(self, visitor: Visitor, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.visitor = visitor
        field = self.fields["collection"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Collection.objects.owned_by(visitor)

    def target(self, usual_name: str) -> Collection:
        return self.cleaned_data["collection"] or Collection(
            name=self.cleaned_data["name"] or usual_name[:100]
        )


class ReadingForm(forms.Form):
    """How a file is to be read."""

    encoding = EncodingField(
        label="Text encoding",
        required=False,
        choices=ENCODINGS,
        help_text="Choose one if names come out wrong.",
    )
    ruleset = forms.ChoiceField(
        required=False, choices=_RULESETS, help_text="For games whose tags do not say."
    )


class ImportForm(TargetForm, ReadingForm):
    file = forms.FileField(label="A PDN file", required=False, allow_empty_file=True)
    text = forms.CharField(
        label="Or paste the games",
        required=False,
        widget=forms.Textarea(
            {"rows": 4, "placeholder": "1. 11-15 23-19 2. 8-11 22-17", "spellcheck": "false"}
        ),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        data = self.cleaned_data
        file, text = data["file"], data["text"]
        if file is None and not text:
            raise forms.ValidationError("Choose a file, or paste some games.")
        if file is not None and text:
            raise forms.ValidationError("Give a file or pasted text, not both.")
        try:
            upload = self._upload(file, text.encode(errors="replace"))
        except pdn.PdnError as error:
            raise forms.ValidationError(self._refusal(error)) from error
        return data | {"upload": upload, "target": self.target(str(upload.file))}

    def _upload(self, file: Any, pasted: bytes) -> scans.Upload:
        reader.require_size(len(pasted) or file.size, storage.allowance_of(self.visitor).file)
        encoding, ruleset = self.cleaned_data["encoding"], self.cleaned_data["ruleset"]
        if pasted:
            return scans.Upload("", pasted, "utf-8", "", ruleset)
        data = file.read()
        return scans.Upload(file.name, data, decoding.detect(data), encoding, ruleset)

    def _refusal(self, error: pdn.PdnError) -> str:
        if not isinstance(error, reader.TooLargeError) or self.visitor.user_id:
            return str(error)
        most = storage.FOR_AN_ACCOUNT.file
        return f"{error} With a free account, a file can have {most.megabytes} MB."

    def unbound(self) -> "ImportForm":
        """The form to try again with: it keeps what was typed and chosen, and reads nothing."""
        return ImportForm(
            self.visitor, initial={name: self[name].data for name in self.fields if name != "file"}
        )


class RenameForm(forms.Form):
    name = forms.CharField(max_length=100)
