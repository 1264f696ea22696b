import re

import pytest

from tests.support.markup import Page

pytestmark = pytest.mark.django_db


def links_in(client, path, tag):
    part = re.findall(rf"<{tag}.*?</{tag.split()[0]}>", client.get(path).text, re.DOTALL)[-1]
    return {link.partition("?")[0] for link in re.findall(r'<a [^>]*href="(/[^"]*)"', part)}


def test_the_pages_outside_the_menu_are_linked_from_one_that_is_in_it(client):
    for hub, pages in {
        "/my-games/": {"/join/", "/library/"},
        "/analysis/": {"/editor/", "/library/", "/import/"},
        "/learn/": {"/practice/", "/drills/", "/openings/", "/guide/"},
    }.items():
        assert hub in links_in(client, "/", "header")
        assert pages <= links_in(client, hub, "main")


def test_the_guide_and_the_leaderboard_are_in_a_phones_menu(client):
    wanted = {"/rules/", "/strategy/", "/faq/", "/leaderboard/"}
    assert wanted <= links_in(client, "/puzzles/", 'nav class="site-nav"')


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/", {("/", "page")}),
        ("/learn/", {("/learn/", "page")}),
        ("/rules/russian/", {("/learn/", "true")}),
        ("/import/", {("/analysis/", "true")}),
        ("/contact/", set()),
    ],
)
def test_the_menu_marks_the_entry_that_leads_to_the_page(client, path, marked):
    found = {
        (one["href"], one["aria-current"])
        for tag, one in Page(client.get(path)).tags
        if tag == "a" and "aria-current" in one
    }
    assert {(url, mark) for url, mark in found if url in {"/", "/learn/", "/analysis/"}} == marked
