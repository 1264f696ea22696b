"""The guide's Markdown, rendered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from django.conf import settings
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from markdown_it.token import Token

from accounts.preferences import languages
from games import nouns
from games.engine import DEFAULT_RULESET, Ruleset, Side
from games.engine.messages import SideName
from games.lobby.countries import game_of_language
from games.study.learn import course
from pages import comparison, drawing, opening_lists, panels, retention, source
from pages.diagrams import Diagram
from pages.transposing import transpose

GUIDE = ("rules", "strategy", "tempo", "openings", "faq")

_FRONT_MATTER = re.compile(r"\A\+\+\+\n.*?\n\+\+\+\n", re.DOTALL)
_SIDE = re.compile(r"\{(black|first_side|second_side)(?::(\w+))?\}")
# In the Markdown, each is a paragraph by itself.
_TABLES = {
    "{deck}": opening_lists.deck,
    "{opening-names}": opening_lists.names,
    "{comparison}": comparison.table,
    "{national-games}": comparison.links,
    "{backups}": retention.paragraph,
}


@dataclass
class Section:
    anchor: str
    title: str
    text: str = ""


@dataclass(frozen=True)
class Article:
    name: str
    title: str
    # Shorter than the title, which is written for a list of search results.
    heading: str
    description: str
    # What a reader in a hurry must know.
    summary: list[str]
    html: SafeString
    sections: list[Section]
    diagrams: list[Diagram]
    # For a long table of contents: each group's title, and its sections.
    groups: dict[str, list[Section]]


def load(name: str, *, nested: bool = False) -> Article:
    """In the reader's language and colours. With `nested`, its headings are a level lower, as a chapter's."""
    return _render(name, None if nested else reverse(name), DEFAULT_RULESET, *_readers_words())


def rules_of(ruleset: Ruleset) -> Article:
    return _render(f"rules/{ruleset}", reverse("ruleset-rules", args=[ruleset]), ruleset, *_readers_words())


def owners_terms(text: str) -> Article:
    """Plain Markdown in any language, with no diagrams. A `# heading` at the top is the page's."""
    heading, html = _render_plain(text)
    title = _named(heading, settings.SITE_NAME, settings.AI_NAME) or _("Terms of use")
    return Article(
        name="terms",
        title=title,
        heading=title,
        description=_("The rules for using {site}.").format(site=settings.SITE_NAME),
        summary=[],
        html=mark_safe(_named(html, escape(settings.SITE_NAME), escape(settings.AI_NAME))),
        sections=[],
        diagrams=[],
        groups={},
    )


@lru_cache(1)
def _render_plain(text: str) -> tuple[str, str]:
    # The owner may have begun from a copy of our own article.
    heading, tokens = "", source.markdown.parse(_FRONT_MATTER.sub("", text))
    if tokens and tokens[0].tag == "h1":
        heading, tokens = _words(tokens[1]), tokens[3:]
    for token in tokens:
        if token.tag == "h1":
            token.tag = "h2"
    return heading, _html(tokens)


def _html(tokens: list[Token]) -> str:
    return str(source.markdown.renderer.render(tokens, source.markdown.options, {}))


def _named(text: str, site_name: str, ai_name: str) -> str:
    """After the Markdown is rendered, so that a name is never read as markup."""
    return text.replace("{site}", site_name).replace("{ai}", ai_name)


def _words(inline: Token) -> str:
    return "".join(" " if child.type == "softbreak" else child.content for child in inline.children or [])


def _readers_words() -> tuple[str, str, str, str]:
    black = str(SideName(Ruleset.AMERICAN, Side.BLACK))
    return get_language(), black, settings.SITE_NAME, settings.AI_NAME


@cache
def _render(
    name: str, path: str | None, ruleset: Ruleset, language: str, black: str, site_name: str, ai_name: str
) -> Article:
    """With no `path` of its own, it is a chapter. `ruleset` is that of a diagram that names none."""

    def named(text: str) -> str:
        return _named(text, site_name, ai_name)

    def translate(text: str) -> str:
        translated = pgettext(source.CONTEXT, text)
        return _SIDE.sub(lambda found: nouns.inflect(sides[found[1]], found[2] or ""), translated)

    first, second = (str(SideName(game_of_language(), side)) for side in Side)
    sides = {"black": black, "first_side": first, "second_side": second}
    details, tokens = source.parse(name, translate)
    sections = [Section(s.anchor, named(s.title), named(s.text)) for s in _link_headings(tokens, not path)]
    diagrams = _draw_figures(tokens, ruleset)
    _localise_links(tokens)
    if path:
        tokens = list(_with_lesson_links(tokens, languages.neutral(path)))
    html = _named(_html(tokens), escape(site_name), escape(ai_name))
    for placeholder, draw in _TABLES.items():
        if (paragraph := f"<p>{placeholder}</p>") in html:
            html = html.replace(paragraph, draw())
    return Article(
        name=name,
        title=named(details["title"]),
        heading=named(details.get("heading", details["title"])),
        description=named(details["description"]),
        summary=details.get("summary", []),
        html=mark_safe(html),
        sections=sections,
        diagrams=diagrams,
        groups=_grouped(sections, details["groups"]) if "groups" in details else {},
    )


def _grouped(sections: list[Section], titles: dict[str, str]) -> dict[str, list[Section]]:
    """`titles` names each group by the anchor of its first section."""
    anchors = [section.anchor for section in sections]
    starts = [*map(anchors.index, titles), len(sections)]
    return {
        title: sections[start:end]
        for title, (start, end) in zip(titles.values(), pairwise(starts), strict=True)
    }


def _link_headings(tokens: list[Token], nested: bool) -> list[Section]:
    """Make each heading a link to itself, and collect the top-level ones with their words."""
    sections: list[Section] = []
    for index, token in enumerate(tokens):
        if token.type != "inline":
            continue
        words = _words(token)
        opening, closing = tokens[index - 1], tokens[index + 1]
        if opening.type != "heading_open":
            if sections:
                sections[-1].text = f"{sections[-1].text} {words}".strip()
            continue
        anchor = str(opening.attrGet("id"))
        if opening.tag == "h2":
            sections.append(Section(anchor, words))
        if nested:
            opening.tag = closing.tag = f"h{int(opening.tag[1]) + 1}"
        link = format_html('<a href="#{}">{}</a>', anchor, words)
        token.children = [Token("html_inline", "", 0, content=link)]
    return sections


def _localise_links(tokens: list[Token]) -> None:
    for link in (child for token in tokens for child in token.children or []):
        if (target := str(link.attrGet("href"))).startswith("/"):
            link.attrSet("href", languages.localised(target))


def _with_lesson_links(tokens: list[Token], path: str) -> Iterator[Token]:
    """Under each heading, the lessons that link to it."""
    for index, token in enumerate(tokens):
        yield token
        if token.type != "heading_close":
            continue
        section = f"{path}#{tokens[index - 2].attrGet('id')}"
        lessons = [one for one in course.by_slug().values() if one.guide == section]
        links = [(reverse("lesson", args=[one.slug]), one.title) for one in lessons]
        if links:
            listed = format_html_join(" · ", '<a href="{}">{}</a>', links)
            words = format_html(_("Try it on the board: {lessons}"), lessons=listed)
            yield Token("html_block", "", 0, content=f'<p class="lessons">{words}</p>')


def _draw_figures(tokens: list[Token], ruleset: Ruleset) -> list[Diagram]:
    """Replace the fenced blocks by figures. Those that follow each other share a row."""
    diagrams = []
    is_figure = [token.type == "fence" for token in tokens] + [False]
    for index, token in enumerate(tokens):
        if not is_figure[index]:
            continue
        keys = token.meta
        if token.info == "panel":
            figure = panels.draw(**keys)
        else:
            keys.setdefault("ruleset", ruleset)
            if written_as := keys.pop("written_as", None):
                keys = transpose(keys, Ruleset(written_as), Ruleset(keys["ruleset"]))
            diagrams.append(Diagram(**keys))
            figure = drawing.draw(diagrams[-1])
        before = "" if is_figure[index - 1] else '<div class="figures">'
        after = "" if is_figure[index + 1] else "</div>"
        token.type, token.content = "html_block", before + figure + after
    return diagrams
