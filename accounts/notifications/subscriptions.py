"""Which browsers get a visitor's pushes. A session knows its own, so that signing out ends it."""

from base64 import urlsafe_b64decode
from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.identity.visitors import Visitor, player_of, visitor_of
from accounts.models import Notification, PushSubscription, User
from accounts.notifications import push_services

MOST_BROWSERS = 10
# A guest's cookie lasts as long.
GUESTS_KEPT = timedelta(days=365)
_SESSION_KEY = "push_subscription"


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=1000)
    p256dh = forms.RegexField(r"^[\w-]{87}=?\Z")
    auth = forms.RegexField(r"^[\w-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push_services.is_known(endpoint):
            raise forms.ValidationError(_("This browser’s push service is not one that the site knows."))
        return endpoint

    def clean(self) -> None:
        if self.errors:
            return
        try:
            point, _secret = (
                urlsafe_b64decode(f"{self.cleaned_data[name]}==") for name in ("p256dh", "auth")
            )
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(_("The browser’s keys for push are not valid.")) from None


def of_browser(request: HttpRequest) -> QuerySet[PushSubscription]:
    if not (pk := request.session.get(_SESSION_KEY)):
        return PushSubscription.objects.none()
    return PushSubscription.objects.filter(pk=pk, **visitor_of(request).as_owner)


@transaction.atomic
def subscribe(request: HttpRequest, form: SubscriptionForm) -> None:
    """An address belongs to whoever gave it last. Beyond the limit, the oldest browser is dropped."""
    owner, given = player_of(request).as_owner, form.cleaned_data
    of_browser(request).delete()
    values = {**owner, **given, "language": request.LANGUAGE_CODE, "created_at": timezone.now()}
    subscription, _new = PushSubscription.objects.update_or_create(
        endpoint=given["endpoint"], defaults=values
    )
    request.session[_SESSION_KEY] = subscription.pk
    own = PushSubscription.objects.filter(**owner).order_by("-created_at", "-pk")
    own.filter(pk__in=list(own.values_list("pk", flat=True)[MOST_BROWSERS:])).delete()


def end_elsewhere(request: HttpRequest, user: User) -> None:
    """A new password signs the other browsers out."""
    user.push_subscriptions.exclude(pk=request.session.get(_SESSION_KEY, 0)).delete()


def hand_over(guest: Visitor, account: Visitor) -> None:
    """The guest's unsent news is dropped. They are on the site, and the account gets its own reminders."""
    PushSubscription.objects.filter(**guest.as_owner).update(**account.as_owner)
    Notification.objects.filter(**guest.as_owner).delete()


def expired() -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(user=None, created_at__lt=timezone.now() - GUESTS_KEPT)
