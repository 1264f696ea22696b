from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

from accounts.identity import staff
from site_config import errors, health

admin.site.site_header = f"{settings.SITE_NAME} admin"
admin.site.site_title = admin.site.site_header
admin.site.login_form = staff.LoginForm

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.bots.urls")),
    path("", include("games.desk.urls")),
    path("", include("games.offline.urls")),
    path("", include("games.study.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("pages.urls")),
    path("", include("accounts.urls")),
    path("words.js", JavaScriptCatalog.as_view(), name="script-catalogue"),
    path("healthz", health.healthz),
    path("ping", health.ping),
    path("admin/login/", staff.login),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
