"""What is missing, stale or broken in a language's catalogue."""

import re
from collections import Counter
from collections.abc import Iterator
from gettext import c2py

from babel.messages import Catalog, Message

from games import nouns
from site_config.catalogues.compiling import is_for_scripts

_FIELD = re.compile(r"\{(\w*)((?::[^{}:]+)*)\}|%\((\w+)\)s")
# Tags, the targets of links, code, and a brace or a percent sign that stands for itself.
_MARKUP = re.compile(r"</?[a-z][^>]*>|\]\([^)]*\)|`[^`]*`|\{\{|\}\}|%%")
# A translation may write a number in figures, and a colour in a form of its own.
_OPTIONAL_FORMATS = {"words", "colour"}
_NOUN_FIELDS = {"side", "first_side", "second_side", "black", "ruleset", "rulesets", "rivals", "other"}
_STUDY_NOUN_FIELDS = {"player", "opponent"}


def in_catalogue(catalogue: Catalog, source: Catalog) -> Iterator[tuple[Message, str]]:
    forms = forms_in(catalogue)
    for english in source:
        if not english.id:
            continue
        message = catalogue.get(english.id, english.context)
        if message is None or not all(texts_of(message.string)):
            yield english, "not translated"
        elif message.fuzzy or message.id != english.id:
            yield english, "the English has changed"
        elif is_for_scripts(message) != is_for_scripts(english):
            yield english, "it has moved to or from a script"
        elif fault := in_translation(english, texts_of(message.string), forms, catalogue):
            yield english, fault
    for message in catalogue:
        if message.id and source.get(message.id, message.context) is None:
            yield message, "no longer used"


def texts_of(value: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(value) if isinstance(value, tuple | list) else [value or ""]


def forms_in(catalogue: Catalog) -> dict[str, set[str]]:
    """The forms that every colour has, and those that every ruleset has."""

    def shared(names: tuple[str, ...]) -> set[str]:
        entries = (catalogue.get(name, nouns.FORMS) for name in names)
        return set.intersection(*(set(nouns.read_forms(str(one.string if one else ""))) for one in entries))

    return {"side": shared(nouns.COLOURS), "ruleset": shared(nouns.RULESETS)}


def noun_fields(english: Message) -> dict[str, str]:
    """The placeholders that may ask for a form, and whether each is a `side` or a `ruleset`."""
    is_study = all(path.startswith("games/study/") for path, _ in english.locations)
    allowed = _NOUN_FIELDS | _STUDY_NOUN_FIELDS if is_study else _NOUN_FIELDS
    return {
        name: "ruleset" if name.startswith(("rule", "rivals", "other")) else "side"
        for name, formats, _ in _FIELD.findall(texts_of(english.id)[-1])
        if name in allowed and (name != "other" or formats)
    }


def in_translation(english: Message, texts: list[str], forms: dict[str, set[str]], catalogue: Catalog) -> str:
    if english.context == nouns.FORMS:
        is_read = len(nouns.read_forms(texts[0])) == len(texts[0].splitlines())
        return "" if is_read else "each line must be a form’s name, a colon and the words"
    if len(texts) != (needed := catalogue.num_plurals if english.pluralizable else 1):
        return f"it needs {needed} forms"
    inflected = {name: forms[kind] for name, kind in noun_fields(english).items()}
    inflected |= {name: {"lower"} for name in ("course", "kind")}
    model = texts_of(english.id)[-1]
    for index, text in enumerate(texts):
        expected, found = _parts(model, {}), _parts(text, inflected)
        # Where the first form serves only for one, it may say so in words.
        if english.pluralizable and index == 0 and _is_first_form_for_one(catalogue):
            for count in ("{count}", "%(count)s", "%(number)s"):
                if count not in found:
                    del expected[count]
        if missing := expected - found:
            return f"it lacks {' '.join(missing)}"
        if added := found - expected:
            return f"it adds {' '.join(added)}"
        if _stray_signs(text) != _stray_signs(model):
            return "it has a brace or a percent sign that is no placeholder"
    return ""


def _is_first_form_for_one(catalogue: Catalog) -> bool:
    """In Russian it also serves for 21."""
    return c2py(catalogue.plural_expr)(21) != 0


def _parts(text: str, inflected: dict[str, set[str]]) -> Counter[str]:
    """A placeholder may be repeated, but markup may not."""
    fields = set()
    for name, formats, in_template in _FIELD.findall(text):
        free = _OPTIONAL_FORMATS | inflected.get(name, set())
        kept = "".join(f":{one}" for one in formats.split(":")[1:] if one.lower() not in free)
        fields.add(f"%({in_template})s" if in_template else f"{{{name}{kept}}}")
    return Counter(fields) + Counter(_MARKUP.findall(re.sub(r' title="[^"]*"', " title", text)))


def _stray_signs(text: str) -> set[str]:
    return set(re.findall(r"[{}%]", _MARKUP.sub("", _FIELD.sub("", text))))
