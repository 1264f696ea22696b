from django.urls import path

from games.offline.manifest import manifest
from pages import contact, terms, views

urlpatterns = [
    path("rules/", views.article, {"name": "rules"}, name="rules"),
    path("rules/<slug:code>/", views.ruleset_rules, name="ruleset-rules"),
    path("rulesets/", views.article, {"name": "rulesets"}, name="rulesets"),
    path("strategy/", views.article, {"name": "strategy"}, name="strategy"),
    path("strategy/tempo/", views.article, {"name": "tempo"}, name="tempo"),
    path("openings/", views.article, {"name": "openings"}, name="openings"),
    path("faq/", views.article, {"name": "faq"}, name="faq"),
    path("privacy/", views.article, {"name": "privacy"}, name="privacy"),
    path("terms/", terms.terms, name="terms"),
    path("guide/", views.guide, name="guide"),
    path("contact/", contact.contact, name="contact"),
    path("site.webmanifest", manifest, name="manifest"),
]
