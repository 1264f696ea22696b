"""The contact form."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.limits import receipts
from accounts.limits.throttle import Throttle, client_of
from games.desk import cases, owner_mail
from games.desk.forms import LongTextField
from pages.models import Message

MESSAGES = Throttle("contact", per_browser="5/hour", per_address="40/hour;100/day")
_THANKS = _("Thank you. Your message has arrived.")


class ContactForm(forms.ModelForm):  # type: ignore[type-arg]
    # People never see this field; programs fill it in.
    website = forms.CharField(required=False)

    class Meta:
        model = Message
        fields = ["name", "email", "message"]
        field_classes = {"message": LongTextField}
        labels = {"name": pgettext_lazy("of a person", "Name"), "email": _("Email"), "message": _("Message")}
        help_texts = {"email": _("Used only to answer you."), "message": _("Up to 5,000 characters.")}
        widgets = {
            "name": forms.TextInput({"autocomplete": "name"}),
            "email": forms.EmailInput({"autocomplete": "email"}),
            "message": forms.Textarea({"rows": 7}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]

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
        cases.receive_message(message)
        receipts.store_for_form(request, reverse("contact"), str(_THANKS))
    body = f"From: {message.name} <{message.email}>\n\n{message.message}"
    owner_mail.send(f"Contact message {message.pk}", body, reply_to=[message.email])
    messages.success(request, _THANKS)
    return redirect("contact")
