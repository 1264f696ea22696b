"""One case: its reports, its evidence, and what staff can do about it."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import AccountRequest
from games.desk import actions, cases, evidence
from games.desk.measures import naming
from games.desk.models import About, Action, Case, Measure
from games.desk.views.access import staff_only
from games.errors import RefusedError

_EARLIER_SHOWN = 20


class MeasureForm(forms.Form):
    measure = forms.TypedChoiceField(choices=Measure, coerce=Measure)
    name = forms.CharField(required=False)
    entry = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    last_seen = forms.IntegerField(required=False, min_value=0, max_value=2**62)


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def case(request: AccountRequest, about: str, subject_id: str) -> HttpResponse:
    if about not in About.values or not (found := cases.find(About(about), subject_id)):
        raise Http404
    if request.method != "POST":
        return _page(request, found)
    form = MeasureForm(request.POST)
    try:
        if not form.is_valid():
            raise ValidationError(_("Choose one of the actions on this page."))
        data = form.cleaned_data
        choices = {Measure.RENAME: [data["name"]], Measure.RENAME_ENTRY: [data["entry"]]}
        measure = data["measure"]
        action = actions.take(
            found, measure, request.user, *choices.get(measure, ()), last_seen=data["last_seen"]
        )
    except (ValidationError, RefusedError) as refusal:
        return _page(request, found, _words_of(refusal))
    if action.case.waiting_since:
        messages.warning(request, _("That is done. The case stays in the queue, so see what else it needs."))
    elif measure is Measure.DISMISS:
        closed = _("“{title}” is closed. The log can reopen it.")
        messages.success(request, closed.format(title=found.shown_title))
        return redirect("desk")
    else:
        messages.success(request, _("{measure}. You can undo that below.").format(measure=measure.label))
    return redirect(found)


@staff_only
@require_POST
def undo(request: AccountRequest, action_id: str) -> HttpResponse:
    action = get_object_or_404(Action, pk=action_id)
    try:
        actions.undo(action, request.user)
        messages.success(request, _("That is undone."))
    except (ValidationError, RefusedError) as refusal:
        messages.error(request, _words_of(refusal))
    return redirect(action.case)


def _words_of(refusal: ValidationError | RefusedError) -> str:
    return " ".join(refusal.messages) if isinstance(refusal, ValidationError) else str(refusal.message)


def _page(request: AccountRequest, case: Case, error: str = "") -> HttpResponse:
    subject, waiting, earlier, log = case.find_subject(), [], [], []
    if case.pk:
        waiting = list(cases.waiting_reports(case).select_related("reporter").order_by("-id"))
        others = case.reports.exclude(pk__in=[one.pk for one in waiting]).select_related("reporter")
        earlier = list(others.order_by("-id")[:_EARLIER_SHOWN])
        log = list(case.actions.order_by("-id")[:_EARLIER_SHOWN])
    context = {
        "case": case,
        "subject": subject,
        "title": (cases.of(subject) if subject else case).shown_title,
        "reports": waiting,
        "last_seen": waiting[0].pk if waiting else 0,
        "earlier": earlier,
        "actions": log,
        "error": error,
        "name": request.POST.get("name") or (subject and naming.suggestion_for(subject)),
        **evidence.of(subject),
    }
    template = f"desk/cases/{case.about}.html" if subject else "desk/case.html"
    return render(request, template, context, status=400 if error else 200)
