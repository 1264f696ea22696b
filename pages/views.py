"""The guide, and the small files that describe the site to programs."""

import json
import re
from collections.abc import Iterable

from django.contrib.sitemaps import Sitemap
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import reserves_guest
from accounts.preferences import languages
from games.engine import Ruleset
from games.study.learn import course
from games.views.home import last_choices
from pages import articles

SITEMAP = (
    "home",
    *articles.GUIDE,
    "guide",
    "learn",
    "puzzles",
    "drills",
    "import",
    "editor",
    "leaderboard",
    "tournaments",
    "contact",
    "privacy",
    "terms",
)
_PRIVATE = (
    "/accounts/",
    "/admin/",
    "/analysis/",
    "/blocked/",
    "/colours/",
    "/desk/",
    "/find/",
    "/games/",
    "/import/*/",
    "/join/",
    "/library/",
    "/my-games/",
    "/push/",
    "/report/",
    "/tournaments/*/",
    "/unsubscribe/",
    "/watch/",
)
# These fetch only a link that someone has shared, to show its preview.
_PREVIEWERS = ("Discordbot", "facebookexternalhit", "LinkedInBot", "Slackbot", "TelegramBot", "Twitterbot")
_SHARED = ("/analysis/", "/games/", "/join/")


@require_safe
def article(request: HttpRequest, name: str) -> HttpResponse:
    shown = articles.load(name)
    structured_data = _faq_data(shown) if name == "faq" else None
    return render(request, "pages/article.html", {"article": shown, "structured_data": structured_data})


@require_safe
@never_cache
@reserves_guest
def ruleset_rules(request: HttpRequest, code: str) -> HttpResponse:
    """One game's rules, under a board on which a move starts that game."""
    try:
        ruleset = Ruleset(code)
    except ValueError:
        raise Http404 from None
    context = {
        "article": articles.rules_of(ruleset),
        "ruleset": ruleset,
        "level": last_choices(request)["level"],
    }
    return render(request, "pages/ruleset.html", context)


def _faq_data(faq: articles.Article) -> str:
    questions = [
        {
            "@type": "Question",
            "name": section.title,
            "acceptedAnswer": {"@type": "Answer", "text": section.text},
        }
        for section in faq.sections
    ]
    data = json.dumps({"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": questions})
    return mark_safe(data.replace("<", r"\u003c"))


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    chapters = [articles.load(name, nested=True) for name in articles.GUIDE]
    names = {reverse(name): name for name in articles.GUIDE}
    link = re.compile(rf'href="({"|".join(names)})(?:#([^"]+))?"')

    def within_page(html: str) -> str:
        return mark_safe(link.sub(lambda found: f'href="#{found[2] or names[found[1]]}"', html))

    return render(request, "pages/guide.html", {"chapters": [(c, within_page(c.html)) for c in chapters]})


class PagesSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        return [
            *map(reverse, SITEMAP),
            reverse("rulesets"),
            *(reverse("ruleset-rules", args=[ruleset]) for ruleset in Ruleset),
            *(reverse("lesson", args=[slug]) for slug in course.by_slug()),
        ]

    def location(self, item: str) -> str:
        return languages.localised(item)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    def group(agents: Iterable[str], barred: Iterable[str]) -> list[str]:
        paths = (languages.localised(path, code) for path in barred for code in languages.codes())
        return [*(f"User-agent: {one}" for one in agents), *(f"Disallow: {path}" for path in paths), ""]

    lines = [
        *group(_PREVIEWERS, (path for path in _PRIVATE if path not in _SHARED)),
        *group(["*"], _PRIVATE),
        f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}\n",
    ]
    return HttpResponse("\n".join(lines), content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/favicon.ico"))
