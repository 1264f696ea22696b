"""The page on which anyone reports or blocks."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.blocking import blocks
from accounts.identity.visitors import player_of, visitor_of
from accounts.limits import receipts
from accounts.limits.throttle import Throttle, account_client_of
from accounts.preferences import languages
from games.desk import cases, owner_mail, targets
from games.desk.forms import LongTextField
from games.desk.models import About, Complaint
from games.desk.targets import Target
from games.errors import RefusedError

LONGEST_TEXT = 1000
REPORTS = Throttle("report", per_browser="10/hour;30/day", per_address="100/hour;300/day")
BLOCKS = Throttle("block", per_browser="30/10 minutes", per_address="300/hour;1000/day")

_THANKS = _("Thank you. Staff will look at your report, and the player is not told who sent it.")
_OF_PEOPLE = [Complaint.OFFENSIVE, Complaint.CHEATING, Complaint.CONDUCT, Complaint.SPAM, Complaint.OTHER]
_OFFERED = {
    About.TOURNAMENT: [Complaint.OFFENSIVE, Complaint.SPAM, Complaint.CHEATING, Complaint.OTHER],
    About.COLLECTION: [Complaint.OFFENSIVE, Complaint.SPAM, Complaint.OTHER],
}


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        choices=[(one, one.label) for one in _OF_PEOPLE],
        required=False,
        error_messages={"invalid_choice": _("Choose one of the reasons below.")},
    )
    text = LongTextField(
        label=_("Details, if they help"),
        help_text=_("Up to 1,000 characters. Then choose a reason to send the report."),
        max_length=LONGEST_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"max_length": _("That is %(show_value)d characters, and a report can have 1,000.")},
    )

    def clean_text(self) -> str:
        if self.cleaned_data.get("reason") == Complaint.OTHER and not self.cleaned_data["text"]:
            raise ValidationError(_("Say what is wrong, and press Something else again."))
        return str(self.cleaned_data["text"])


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest) -> HttpResponse:
    url, is_sent = request.POST.get("url") or request.GET.get("url", ""), request.method == "POST"
    try:
        target = targets.find(url, visitor_of(request))
    except ValidationError as refusal:
        asked = bool(url or is_sent)
        context = {"url": url, "error": asked and refusal.message, "text": request.POST.get("text", "")}
        return render(request, "desk/report_what.html", context, status=400 if asked else 200)
    if "block" in request.POST:
        return _block(request, target)
    form = ReportForm(
        request.POST if is_sent else None, initial={"text": request.GET.get("text", "")[:LONGEST_TEXT]}
    )
    if not form.is_valid():
        return _page(request, target, form, status=400 if is_sent else 200)
    if not REPORTS.try_count(client := account_client_of(request)):
        words = _("Too many reports have come from here. Try again in {wait}.")
        form.add_error(None, words.format(wait=REPORTS.wait(client)))
        return _page(request, target, form, status=429)
    try:
        return _send(request, target, form.cleaned_data)
    except RefusedError as refusal:
        form.add_error(None, str(refusal.message))
        return _page(request, target, form, status=429)


def _send(request: HttpRequest, target: Target, data: dict[str, Any]) -> HttpResponse:
    back = reverse("report", query={"url": target.path, "sent": "1"})
    with transaction.atomic():
        complaint, reporter_id = Complaint(data["reason"] or Complaint.OTHER), visitor_of(request).user_id
        cases.report(
            target.subject,
            complaint,
            text=data["text"],
            path=languages.neutral(target.path),
            reporter_id=reporter_id,
        )
        receipts.store_for_form(request, back, str(_THANKS))
    owner_mail.about_reports()
    messages.success(request, _THANKS)
    return redirect(back)


def _block(request: HttpRequest, target: Target) -> HttpResponse:
    person = next((one for one in target.people if one.role == request.POST["block"]), None)
    if not BLOCKS.try_count(client := account_client_of(request)):
        return render(request, "429.html", {"wait": BLOCKS.wait(client)}, status=429)
    try:
        if person is None:
            raise ValidationError(_("That player is no longer there to block."))
        blocks.block(player_of(request), person.visitor, person.owner_of)
        messages.success(request, _("You have blocked {name}. They are not told.").format(name=person.name))
    except ValidationError as refusal:
        messages.error(request, refusal.message)
    return redirect(reverse("report", query=request.GET.dict() | {"url": target.path}))


def _page(request: HttpRequest, target: Target, form: ReportForm, status: int) -> HttpResponse:
    visitor, about = visitor_of(request), About.of(target.subject)
    is_game = about is About.GAME
    context = {
        "target": target,
        "about": about,
        "kind": About.PLAYER if is_game and len(target.people) == 1 else about,
        "title": " – ".join(one.name for one in target.people) if is_game else cases.title_of(target.subject),
        "form": form,
        "complaints": _OFFERED.get(about, _OF_PEOPLE),
        "people": [(one, blocks.known_to(visitor, one.visitor, one.owner_of)) for one in target.people],
        "was_sent": "sent" in request.GET and not form.is_bound,
    }
    return render(request, "desk/report.html", context, status=status)
