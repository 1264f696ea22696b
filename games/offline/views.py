"""The service worker, what it caches, and the page that it shows for anything else."""

import gzip
import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from accounts.identity.visitors import reserves_guest
from accounts.preferences import colours
from games.offline import bundle, pages, release


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """The text changes with each release, which is how a browser learns of one."""
    site = {
        "release": release.name(),
        "bundle": reverse("offline-bundle"),
        "offlinePage": reverse("offline"),
        "icon": static("img/icon-192.png"),
        "standIns": [stand_in._asdict() for stand_in in pages.stand_ins()],
    }
    script = (settings.ASSETS_DIR / "static" / "js" / "offline" / "service-worker.js").read_text("utf-8")
    return HttpResponse(f"self.site = {json.dumps(site)};\n{script}", content_type="text/javascript")


@require_safe
def script_catalogue(request: HttpRequest) -> HttpResponse:
    """The scripts' words in one language. Naming a package leaves out the admin's."""
    response: HttpResponse = JavaScriptCatalog.as_view(packages=["games"])(request)  # type: ignore[assignment]
    if request.GET.get("release") == release.name() and not settings.DEBUG:
        response["Cache-Control"] = "max-age=31536000, immutable"
    return response


@require_safe
@never_cache
def whole_site(request: HttpRequest) -> HttpResponse:
    body = bundle.compressed(request.LANGUAGE_CODE, colours.prefers_white.get()())
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(body), content_type="application/json")
    return HttpResponse(body, content_type="application/json", headers={"Content-Encoding": "gzip"})


@require_safe
@never_cache
@ensure_csrf_cookie
@reserves_guest
def visitor(request: HttpRequest) -> HttpResponse:
    """What a cached page lacks: who is signed in, and the cookies that a form needs."""
    return JsonResponse({"account": request.user.get_username()})


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/offline.html")
