"""The front page: the set-up panel, where its buttons lead, and the visitor's unfinished games."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.tokens import takes_token
from accounts.identity.visitors import player_of, reserves_guest, visitor_of
from accounts.limits import receipts
from accounts.limits.throttle import account_client_of, client_of
from accounts.models import Rating, User
from accounts.ratings import fair_play
from accounts.ratings.ladder import Ladder
from games import commands
from games.commands import Command
from games.engine import Ruleset, Side
from games.errors import RefusedError
from games.forms import LISTED_CLOCKS, REMEMBERED, SetupForm, error_messages, first_visit_choices
from games.ladder import opponents, stars
from games.lobby import challenges, invitations, waiting
from games.models import Match, Mode
from games.my_games import agenda
from games.news import changes
from games.play import setup
from games.play.policy import Action

LAST_CHOICES = "last_choices"
LEVEL_CHOSEN_AT = "level_chosen_at"
# Any other refusal is a limit.
_STATUS_OF_REFUSAL = {"not_allowed": 400, "not_welcome": 400, "unavailable": 503}


@require_safe
@never_cache
@reserves_guest
def home(request: HttpRequest) -> HttpResponse:
    """The query string may preset the panel, as "play this position" links do."""
    preset = SetupForm(request.GET)
    preset.is_valid()
    given = {
        name: value
        for name, value in preset.choices.items()
        if request.GET.get(name, "-").replace(" ", "+") == value
    }
    opponent, errors = preset.cleaned_data.get("opponent"), list(preset.errors.get("opponent", []))
    if opponent:
        given["mode"] = Mode.FRIEND
        if refusal := challenges.why_unwelcome(visitor_of(request), opponent):
            errors.append(str(refusal))
    shown = {
        "own_choices": [name for name in REMEMBERED if name not in given],
        "errors": errors,
        "keeps_draws": "draws" in given,
    }
    if "rated" in request.GET:
        shown["rated"] = preset.cleaned_data["rated"]
    return _front_page(request, last_choices(request) | {"level": next_level(request)} | given, preset, shown)


@takes_token
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    form = SetupForm(request.POST)
    if not form.is_valid():
        return refuse(request, form, error_messages(form))
    try:
        setup.count_new_game(client_of(request))
        with transaction.atomic():
            match = _start(request, form)
            receipts.store_for_form(request, match.get_absolute_url())
    except RefusedError as refusal:
        return refuse(request, form, [str(refusal)], status_of(refusal))
    # A game that could not have been rated says nothing about what the player prefers.
    remember(request, form, rated=match.rated if form.offers_rated else None)
    return redirect(match)


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    """The position that is being typed into the panel."""
    return JsonResponse(_preview(request.GET.dict()))


def remember(request: HttpRequest, form: SetupForm, *, rated: bool | None) -> None:
    form.is_valid()
    own = {name: value for name, value in form.choices.items() if name in form.own_choices}
    request.session[LAST_CHOICES] = request.session.get(LAST_CHOICES, {}) | own
    if "level" in own:
        request.session[LEVEL_CHOSEN_AT] = timezone.now().timestamp()
    if request.user.is_authenticated and rated is not None and "rated" in form.own_choices:
        User.objects.filter(pk=request.user.pk).update(plays_rated=rated)


def status_of(refusal: RefusedError) -> int:
    return _STATUS_OF_REFUSAL.get(refusal.code, 429)


def refuse(request: HttpRequest, form: SetupForm, errors: list[str], status: int = 400) -> HttpResponse:
    """The panel again, with all that was chosen."""
    form.is_valid()
    shown = {
        "errors": errors,
        "rated": form.cleaned_data["rated"],
        "other_clock": form.data.get("other_clock", ""),
        "own_choices": form.own_choices,
        "keeps_draws": True,
    }
    return _front_page(request, last_choices(request) | form.choices, form, shown, status)


def _start(request: HttpRequest, form: SetupForm) -> Match:
    player, choices = player_of(request), form.choices
    if opponent := form.cleaned_data["opponent"]:
        return challenges.send(
            player, account_client_of(request), opponent, form.options, Side(choices["color"])
        )
    if choices["mode"] == Mode.FRIEND:
        return invitations.invite(player, form.options, Side(choices["color"]))
    match = setup.start_on_screen(player, form.options, form.ai_side, int(choices["level"]))
    if match.has_bot:
        changes.note([player])  # Its owner may start a game for it to play.
    if first_move := form.cleaned_data["move"]:
        commands.execute(match, player, Command(Action.MOVE, text=first_move, ply=match.ply))
    return match


def last_ruleset(request: HttpRequest) -> Ruleset:
    """The one with which the panel opens."""
    return Ruleset(last_choices(request)["ruleset"])


def last_choices(request: HttpRequest) -> dict[str, str]:
    return {**first_visit_choices(), **request.session.get(LAST_CHOICES, {})}


def next_level(request: HttpRequest) -> str:
    chosen, chosen_at = int(last_choices(request)["level"]), request.session.get(LEVEL_CHOSEN_AT, 0)
    return str(opponents.next_level(list(stars.of(visitor_of(request))), chosen, chosen_at))


def _front_page(
    request: HttpRequest, choices: dict[str, str], sent: SetupForm, shown: dict[str, Any], status: int = 200
) -> HttpResponse:
    visitor, is_cached_copy = visitor_of(request), getattr(request, "is_cached_copy", False)
    position = {"fen": sent.data.get("fen", ""), "quiet": str(sent.cleaned_data.get("quiet") or "")}
    asked = sent.cleaned_data.get("opponent")
    opponent = asked if asked and not challenges.why_unwelcome(visitor, asked) else None
    context = {
        "chosen": choices,
        **position,
        "rated": request.user.is_authenticated and request.user.plays_rated,
        "other_clock": "" if choices["clock"] in LISTED_CLOCKS else choices["clock"],
        "ladder": opponents.ladder(list(stars.of(visitor))),
        "top_five": [] if is_cached_copy else _top_five(choices["ruleset"]),
        "seeks": [] if is_cached_copy else waiting.list_for(visitor),
        "previews": {"given": _preview(choices | position)},
        "opponent": opponent,
        "is_mixed": opponent and fair_play.is_mixed([opponent, request.user]),
        "unfinished": agenda.unfinished(visitor),
        "waiting": agenda.waiting_for(visitor),
    }
    return render(request, "games/home.html", context | shown, status=status)


def _top_five(ruleset: str) -> list[tuple[int | None, Rating]]:
    """Established ratings come first on the leaderboard, and only they are shown here."""
    leaderboard = Ladder(ruleset)
    return leaderboard.ranked(rating for rating in leaderboard[:5] if not rating.provisional)


def _preview(fields: Mapping[str, str]) -> dict[str, Any]:
    asked = {name: fields.get(name, "") for name in ("ruleset", "draws", "fen", "quiet")}
    form = SetupForm(asked | {"from_page": "on"})
    if not form.is_valid():
        return {"fields": asked, "error": " ".join(error_messages(form))}
    start = form.cleaned_data["start"]
    return {"fields": asked, "fen": start.fen, **start.choices()}
