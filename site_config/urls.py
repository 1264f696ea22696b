from django.conf import settings
from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path
from django.views.decorators.http import require_safe

from accounts.identity import staff
from games.desk.views import reporting
from games.offline.views import script_catalogue, service_worker
from games.previews.views import picture
from pages import views
from site_config import errors, health

admin.site.site_header = f"{settings.SITE_NAME} admin"
admin.site.site_title = admin.site.site_header
admin.site.login_form = staff.LoginForm

urlpatterns = [
    *i18n_patterns(
        path("", include("games.urls")),
        path("", include("games.bots.urls")),
        path("", include("games.offline.urls")),
        path("", include("games.study.urls")),
        path("", include("games.tournaments.urls")),
        path("", include("pages.urls")),
        path("", include("accounts.urls")),
        path("report/", reporting.report, name="report"),
        path("words.js", script_catalogue, name="script-catalogue"),
        prefix_default_language=False,
    ),
    # These have one address for all languages.
    path("", include("games.desk.urls")),
    path("picture.png", picture, name="picture"),
    # At the root, because a worker serves only the addresses under its own folder.
    path("service-worker.js", service_worker, name="service-worker"),
    path("sitemap.xml", require_safe(sitemap), {"sitemaps": {"pages": views.PagesSitemap}}, name="sitemap"),
    path("robots.txt", views.robots),
    path("favicon.ico", views.favicon),
    path("healthz", health.healthz),
    path("ping", health.ping),
    path("admin/login/", staff.login),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
