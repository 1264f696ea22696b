"""What a page's script asks, to switch push on or off in its browser."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from accounts.limits.throttle import Throttle, account_client_of
from accounts.notifications import push_services, subscriptions

SUBSCRIPTIONS = Throttle("push", per_browser="10/10 minutes", per_address="300/hour;1000/day")


@require_http_methods(["GET", "POST", "DELETE"])
@never_cache
@ensure_csrf_cookie
def push(request: HttpRequest) -> HttpResponse:
    if request.method == "DELETE":
        subscriptions.of_browser(request).delete()
    elif request.method == "POST":
        form, client = subscriptions.SubscriptionForm(request.POST), account_client_of(request)
        if not form.is_valid():
            return JsonResponse({"error": str(next(iter(form.errors.values()))[0])}, status=400)
        if not SUBSCRIPTIONS.try_count(client):
            words = _("Notifications have been switched on too often from here. Try again in {wait}.")
            return JsonResponse({"error": words.format(wait=SUBSCRIPTIONS.wait(client))}, status=429)
        subscriptions.subscribe(request, form)
    endpoint = subscriptions.of_browser(request).values_list("endpoint", flat=True).first()
    return JsonResponse({"key": push_services.public_key(), "endpoint": endpoint})
