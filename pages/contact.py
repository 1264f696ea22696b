"""The contact form."""

import logging
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.limits import receipts
from accounts.limits.throttle import Throttle, client_of
from accounts.notifications import sending
from pages.models import Message

logger = logging.getLogger(__name__)

MESSAGES = Throttle("contact", per_browser="5/hour", per_address="40/hour;100/day")
_THANKS = _("Thank you. Your message has arrived.")


class MessageField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        # A browser counts a line break as one character, and sends it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ContactForm(forms.ModelForm):  # type: ignore[type-arg]
    # People never see this field; programs fill it in.
    website = forms.CharField(required=False)

    class Meta:
        model = Message
        fields = ["name", "email", "message"]
        field_classes = {"message": MessageField}
        labels = {"name": _("Name"), "email": _("Email"), "message": _("Message")}
        help_texts = {"email": _("Used only to answer you."), "message": _("Up to 5,000 characters.")}
        widgets = {
            "name": forms.TextInput({"autocomplete": "name"}),
            "email": forms.EmailInput({"autocomplete": "email"}),
            "message": forms.Textarea({"rows": 7}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]
        # The browser would cut a long paste short without a word.
        del self.fields["message"].widget.attrs["maxlength"]

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_website(self) -> str:
        # Said aloud, because a form filler may have done it to a real person.
        if self.cleaned_data["website"]:
            self.add_error(
                None, _("A hidden field was filled in, as spam programs do. Please send it again.")
            )
        return ""


def contact(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "pages/contact.html", {"form": ContactForm()})
    form = ContactForm(request.POST)
    if not form.is_valid():
        return render(request, "pages/contact.html", {"form": form}, status=400)
    if not MESSAGES.try_count(client := client_of(request)):
        refusal = _("Too many messages have come from here. Try again in {wait}.")
        form.add_error(None, refusal.format(wait=MESSAGES.wait(client)))
        return render(request, "pages/contact.html", {"form": form}, status=429)
    with transaction.atomic():
        message = form.save()
        receipts.store_for_form(request, reverse("contact"), str(_THANKS))
    _mail_to_owner(message)
    messages.success(request, _THANKS)
    return redirect("contact")


def _mail_to_owner(message: Message) -> None:
    if not (settings.MAIL_IS_SET_UP and settings.OWNER_EMAIL):
        return
    mail = EmailMessage(
        subject=f"[{settings.SITE_NAME}] Contact message {message.pk}",
        body=f"From: {message.name} <{message.email}>\n\n{message.message}",
        to=[settings.OWNER_EMAIL],
        reply_to=[message.email],
    )
    try:
        sending.send_in_request(mail)
    except sending.ERRORS as error:
        cause = sending.describe(error)
        logger.error("Contact message %s is stored, but could not be mailed: %s", message.pk, cause)
