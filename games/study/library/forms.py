import codecs
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.identity.visitors import Visitor
from accounts.moderation.names import Kind, fault_in
from games import wording
from games.engine import Ruleset, pdn
from games.engine.pdn import decoding
from games.engine.pdn.reader import MEGABYTE
from games.engine.pdn.sentences import FileFault
from games.study.library import scans, storage
from games.study.models import Collection

# By Python's own names for them.
ENCODINGS = {
    "": _("Tell from the file"),
    "cp1250": _("Central European (Windows-1250)"),
    "iso8859-2": _("Central European (ISO 8859-2)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "koi8-r": _("Cyrillic (KOI8-R)"),
    "cp866": _("Cyrillic (DOS)"),
    "cp1257": _("Baltic (Windows-1257)"),
    "cp1253": _("Greek (Windows-1253)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1255": _("Hebrew (Windows-1255)"),
    "cp1252": _("Western (Windows-1252)"),
    "iso8859-1": _("Western (ISO 8859-1)"),
    "cp850": _("Western (DOS)"),
    "mac-roman": _("Western (old Mac)"),
    "gb18030": _("Chinese (GB 18030)"),
    "utf-8": _("Unicode (UTF-8)"),
    "utf-16": _("Unicode (UTF-16)"),
}


def _rulesets() -> dict[str, Any]:
    return {"": _("Tell from the moves")} | {one: wording.ruleset_title(one) for one in Ruleset}


class EncodingField(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        """An encoding has many names, such as windows-1251 for cp1251."""
        name = str(super().to_python(value))
        with suppress(LookupError, ValueError):
            return codecs.lookup(name).name if name else ""
        return name


class CollectionField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Collection) -> str:
        return f"{obj.name} ({intcomma(obj.game_count)})"


def validate_name(name: str, *, by_staff: bool = False) -> None:
    """Anyone with a collection's link sees its name."""
    if fault := fault_in(name, Kind.TITLE, by_staff=by_staff):
        raise forms.ValidationError(fault.label)


class TargetForm(forms.Form):
    """Where games are to go: one of the visitor's collections, or a new one."""

    collection = CollectionField(
        Collection.objects.none(),
        label=_("Into"),
        required=False,
        empty_label=_("A new collection"),
        error_messages={"invalid_choice": _("That collection has been deleted, or is not yours.")},
    )
    name = forms.CharField(label=_("Name of the new collection"), max_length=100, required=False)

    def __init__(self, visitor: Visitor, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.visitor = visitor
        self.fields["collection"].queryset = Collection.objects.owned_by(visitor)  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name and not self.cleaned_data.get("collection"):
            validate_name(name)
        return name

    def target(self, usual_name: str) -> Collection:
        """A file whose name would be refused is still imported."""
        if chosen := self.cleaned_data["collection"]:
            return chosen  # type: ignore[no-any-return]
        name = self.cleaned_data["name"] or usual_name[:100]
        return Collection(name=gettext("Imported games") if fault_in(name, Kind.TITLE) else name)


class ReadingForm(forms.Form):
    """How a file is to be read."""

    encoding = EncodingField(
        label=_("Text encoding"),
        required=False,
        choices=ENCODINGS,
        help_text=_("Choose one if names come out wrong."),
    )
    ruleset = forms.ChoiceField(
        label=_("Ruleset"), required=False, choices=_rulesets, help_text=_("For games whose tags do not say.")
    )


class ImportForm(TargetForm, ReadingForm):
    file = forms.FileField(label=_("A PDN file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste the games"),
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
            raise forms.ValidationError(_("Choose a file, or paste some games."))
        if file is not None and text:
            raise forms.ValidationError(_("Give a file or pasted text, not both."))
        try:
            upload = self._upload(file, text.encode(errors="replace"))
        except pdn.PdnError as error:
            raise forms.ValidationError(str(error)) from error
        return data | {"upload": upload, "target": self.target(str(upload.file))}

    def _upload(self, file: Any, pasted: bytes) -> scans.Upload:
        if (len(pasted) or file.size) > (most := storage.allowance_of(self.visitor)):
            offer = _("With a free account, a file can have {megabytes} MB.")
            offers = (
                [] if self.visitor.user_id else [offer.format(megabytes=storage.FOR_AN_ACCOUNT // MEGABYTE)]
            )
            raise forms.ValidationError([str(FileFault.TOO_LARGE(megabytes=most // MEGABYTE)), *offers])
        encoding, ruleset = self.cleaned_data["encoding"], self.cleaned_data["ruleset"]
        if pasted:
            return scans.Upload("", pasted, "utf-8", "", ruleset)
        data = file.read()
        return scans.Upload(file.name, data, decoding.detect(data), encoding, ruleset)


class RenameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)

    def __init__(self, *args: Any, by_staff: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.by_staff = by_staff

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" in self.changed_data:
            validate_name(name, by_staff=self.by_staff)
        return name
