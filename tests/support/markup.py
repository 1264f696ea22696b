import json
import re
from html.parser import HTMLParser


class Page(HTMLParser):
    """A page's tags, each as its name and its attributes."""

    def __init__(self, response):
        super().__init__()
        self.tags = []
        self.feed(response.getvalue().decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def values(self, attribute, *tags):
        return [
            found[attribute] for tag, found in self.tags if attribute in found and (not tags or tag in tags)
        ]

    def count(self, name):
        return sum(tag == name for tag, _ in self.tags)

    def meta(self, key):
        return next(
            a["content"]
            for tag, a in self.tags
            if tag == "meta" and key in (a.get("name"), a.get("property"))
        )


def embedded(response, name):
    """The value that json_script put in the page."""
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', response.content.decode())[1])


def hidden_fields(response):
    """What the page's first form sends besides what is typed."""
    fields = {}
    for tag, found in Page(response).tags:
        if tag == "form" and fields:
            break
        if tag == "input" and found.get("type") == "hidden" and "disabled" not in found:
            fields[found["name"]] = found.get("value", "")
    return fields
