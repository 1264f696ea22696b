"""Walks the site as a visitor could: along every link, and through every form."""

import json
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

from django.db import transaction
from django.urls import Resolver404, resolve

from accounts.preferences import languages

_SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "data-words", "placeholder", "title"}
# Where a script's data holds text for people.
_WORDED_FIELDS = {"assessment", "detail", "error", "headline", "label", "message", "sentence", "words"}
# These differ from one to the next. Of any other route, a few addresses are enough.
_ALL_OF = {"drill", "game", "imported-game", "lesson", "tournament"}


def worded_fields(data):
    if isinstance(data, list):
        return [text for item in data for text in worded_fields(item)]
    fields = data.items() if isinstance(data, dict) else ()
    return [
        text
        for name, value in fields
        for text in ([value] if name in _WORDED_FIELDS and isinstance(value, str) else worded_fields(value))
    ]


class Document(HTMLParser):
    """All that a page says to the eye or the ear, its links, and its forms as they start."""

    def __init__(self, html):
        super().__init__()
        self.html = html
        self.body, self.spoken, self.links, self.forms = [], [], [], []
        self._script_type, self._open_brackets = None, 0
        self.feed(html)

    @property
    def texts(self):
        return [" ".join(self.body), *self.spoken]

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        # Markup inside a translated sentence is part of it.
        if not self._open_brackets:
            self.spoken += [value for name, value in attrs.items() if name in _SPOKEN_ATTRIBUTES]
        if tag == "script":
            self._script_type = attrs.get("type", "")
        elif tag == "meta" and attrs.get("name") == "description":
            self.spoken.append(attrs["content"])
        elif tag == "a" and "href" in attrs:
            self.links.append(attrs["href"])
        elif tag == "form" and attrs.get("method") == "post":
            self.forms.append((attrs.get("action", ""), {}))
        elif tag in ("input", "button") and "name" in attrs and self.forms:
            is_sent = attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs
            if is_sent:
                self.forms[-1][1].setdefault(attrs["name"], attrs.get("value", ""))

    def handle_endtag(self, tag):
        self._script_type = None

    def handle_data(self, data):
        if self._script_type is None:
            self.body.append(data)
            self._open_brackets += data.count("⟦") - data.count("⟧")
        elif self._script_type == "application/json":
            self.spoken += worded_fields(json.loads(data))


def crawl(client, starts, within, samples=3):
    """Gives each address that begins as `within` says, and the page there. What a form changes is undone."""
    waiting, seen, of_kind = list(starts), set(), Counter()

    def is_new(method, url):
        parts = urlsplit(url)
        if (method, url) in seen or not (url in starts or languages.neutral(url).startswith(within)):
            return False
        seen.add((method, url))
        try:
            route = resolve(languages.neutral(parts.path))
        except Resolver404:
            return url in starts
        kind = method, route.route, tuple(sorted(parse_qs(parts.query)))
        of_kind[kind] += 1
        return of_kind[kind] <= samples or (route.url_name in _ALL_OF and method == "GET")

    while waiting:
        url = waiting.pop(0)
        if not is_new("GET", url):
            continue
        response = client.get(url, follow=True)
        if "html" not in response["Content-Type"]:
            continue
        page, here = Document(response.text), response.request["PATH_INFO"]
        yield url, page
        waiting += [urljoin(here, link.partition("#")[0]).partition("?next=")[0] for link in page.links]
        for action, values in page.forms:
            if not action.endswith("/language/") and is_new("POST", target := urljoin(here, action)):
                answer = _send_and_undo(client, target, values)
                is_json = "json" in answer["Content-Type"]
                yield (
                    f"POST {target}",
                    Document(" ".join(worded_fields(answer.json())) if is_json else answer.text),
                )


def _send_and_undo(client, url, values):
    cookies = client.cookies.output(header="", attrs=[], sep=";")
    with transaction.atomic():
        response = client.post(url, values, follow=True)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response
