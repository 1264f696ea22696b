"""The desk's lists: the queue, a search, and the log."""

from collections import Counter
from contextlib import suppress
from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.identity.visitors import Visitor
from accounts.models import User
from games.desk import cases, targets
from games.desk.models import About, Action, Case, Complaint, Report
from games.desk.views.access import staff_only
from games.upkeep import backups

ON_A_PAGE = 20


@staff_only
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    if sought := request.GET.get("q", "").strip():
        return _search(request, sought)
    page = Paginator(Case.objects.waiting(), ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": _with_evidence(list(page)),
        "backups": backups.status(),
        "has_second_factor": is_mfa_enabled(request.user),
    }
    return render(request, "desk/queue.html", context)


def _with_evidence(waiting: list[Case]) -> list[dict[str, Any]]:
    """For each case: how often each complaint was made, and the latest words that anyone wrote."""
    complaints: dict[int, Counter[Complaint]] = {case.pk: Counter() for case in waiting}
    texts = {}
    reports = Report.objects.waiting().filter(case__in=waiting)
    for case_id, complaint, text in reports.order_by("id").values_list("case_id", "complaint", "text"):
        complaints[case_id][Complaint(complaint)] += 1
        if text:
            texts[case_id] = text
    of_messages = {int(case.subject_id): case.pk for case in waiting if case.about == About.MESSAGE}
    for message in About.MESSAGE.model.objects.filter(pk__in=of_messages):
        texts[of_messages[message.pk]] = message.message
    return [
        {"case": case, "complaints": complaints[case.pk].most_common(), "text": texts.get(case.pk, "")}
        for case in waiting
    ]


def _search(request: HttpRequest, sought: str) -> HttpResponse:
    with suppress(ValidationError):
        return redirect(cases.of(targets.find(sought, Visitor()).subject))
    name = sought.removeprefix("@")
    # The first may have had the name before staff changed it.
    players = dict.fromkeys([User.signing_in_as(name), *User.starting_with(name)[:ON_A_PAGE]])
    found = [cases.of(player) for player in players if player]
    return render(request, "desk/search.html", {"sought": sought, "found": found})


@staff_only
@require_safe
def log(request: HttpRequest) -> HttpResponse:
    """It is paged by id, so that no page counts the whole log."""
    actions = Action.objects.select_related("case").order_by("-id")
    if (before := request.GET.get("before", "")[:15]).isdecimal():
        actions = actions.filter(id__lt=int(before))
    shown = list(actions[: ON_A_PAGE + 1])
    context = {"actions": shown[:ON_A_PAGE], "older": len(shown) > ON_A_PAGE and shown[ON_A_PAGE - 1].pk}
    return render(request, "desk/log.html", context)
