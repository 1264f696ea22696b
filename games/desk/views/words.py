"""The owner's own words for the name filter, and a box in which to try it."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import OwnersWord
from accounts.moderation import names
from accounts.moderation.names import Kind
from accounts.moderation.readings import plain
from games.desk.views.access import staff_only

MOST_WORDS = 500

_AS_TYPED = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
_KINDS = {Kind.USERNAME: _("As a username"), Kind.NICKNAME: _("As a nickname"), Kind.TITLE: _("As a title")}


class TrialForm(forms.Form):
    name = forms.CharField(label=_("Try a name"), max_length=names.LONGEST, widget=forms.TextInput(_AS_TYPED))


class WordForm(forms.Form):
    word = forms.CharField(
        label=_("Add a word or phrase"),
        max_length=40,
        widget=forms.TextInput(_AS_TYPED),
        help_text=_("Spell it plainly. The filter finds its disguises by itself."),
    )

    def clean_word(self) -> str:
        word = " ".join(self.cleaned_data["word"].lower().split())
        # One emoji or Chinese character is a word. One letter or full stop would be found everywhere.
        if plain(word).isascii() and len(re.findall("[a-z0-9]", plain(word))) < 2:
            raise forms.ValidationError(_("A word needs at least two letters."))
        if OwnersWord.objects.exclude(text=word).count() >= MOST_WORDS:
            raise forms.ValidationError(
                _("You have {count} words. Remove one first.").format(count=MOST_WORDS)
            )
        return word[:40]


@staff_only
def words(request: HttpRequest) -> HttpResponse:
    form = WordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        word, is_allowed = form.cleaned_data["word"], "allow" in request.POST
        OwnersWord.objects.update_or_create(text=word, defaults={"is_allowed": is_allowed})
        done = _("“{word}” is now allowed.") if is_allowed else _("“{word}” is now refused in new names.")
        messages.success(request, done.format(word=word))
        return redirect("desk-words")
    trial, stored = (
        TrialForm(request.GET if "name" in request.GET else None),
        OwnersWord.objects.order_by("text"),
    )
    context = {
        "form": form,
        "trial": trial,
        "verdicts": _verdicts(trial.cleaned_data["name"]) if trial.is_valid() else {},
        "lists": {
            _("Refused"): [word for word in stored if not word.is_allowed],
            _("Allowed"): [word for word in stored if word.is_allowed],
        },
        "count": len(stored),
        "most": MOST_WORDS,
    }
    return render(request, "desk/words.html", context, status=400 if form.errors or trial.errors else 200)


@staff_only
@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    if OwnersWord.objects.filter(text=(word := request.POST.get("word", "").replace("\0", ""))).delete()[0]:
        messages.success(request, _("“{word}” is off your lists.").format(word=word))
    return redirect("desk-words")


def _verdicts(name: str) -> dict[object, names.Finding | None]:
    current = names.current()
    return {label: current.examine(name, kind) for kind, label in _KINDS.items()}
