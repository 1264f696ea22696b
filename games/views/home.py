"""The front page: the set-up panel and the visitor's unfinished games."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.ladder import Ladder
from accounts.visitors import Visitor, player_of, reserves_guest, visitor_of
from games import snapshots
from games.ai.levels import LEVELS
from games.engine import FenError, Game, Side
from games.errors import RefusedError
from games.forms import DEFAULT_CHOICES, SetupForm
from games.models import Match, Mode, Seat
from games.services import invitations, setup

LAST_CHOICES = "last_choices"
WANTS_RATED = "wants_rated"
LISTED_CLOCKS = ("3+2", "5+3", "10+5")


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
    return _front_page(request, last_choices(request) | given, request.GET.get("fen", ""))


def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    form = SetupForm(request.POST)
    if not form.is_valid():
        return refuse(request, form, form.messages)
    try:
        setup.count_new_game(request)
        match = _start(player_of(request), form)
    except RefusedError as refusal:
        return refuse(request, form, [refusal.message], 429)
    # A game that could not have been rated says nothing about the player's wish.
    remember(request, form, rated=match.rated if form.can_be_rated and not match.assisted else None)
    return redirect(match)


def remember(request: HttpRequest, form: SetupForm, *, rated: bool | None) -> None:
    form.is_valid()
    request.session[LAST_CHOICES] = form.choices
    if request.user.is_authenticated and rated is not None:
        request.session[WANTS_RATED] = rated


def refuse(request: HttpRequest, form: SetupForm, errors: list[str], status: int = 400) -> HttpResponse:
    """The panel again, with all that was chosen."""
    form.is_valid()
    typed = {name: form.data.get(name, "") for name in ("fen", "other_clock")}
    shown = {"errors": errors, "rated": form.cleaned_data["rated"], "other_clock": typed["other_clock"]}
    return _front_page(request, form.choices, typed["fen"], shown, status)


def _start(player: Visitor, form: SetupForm) -> Match:
    choices = form.choices
    if choices["mode"] == Mode.FRIEND:
        return invitations.invite(player, form.options, Side(choices["color"]))
    return setup.start_on_screen(player, form.options, form.ai_side, int(choices["level"]))


def last_choices(request: HttpRequest) -> dict[str, str]:
    return {**DEFAULT_CHOICES, **request.session.get(LAST_CHOICES, {})}


def _front_page(
    request: HttpRequest,
    choices: dict[str, str],
    fen: str,
    refused: dict[str, Any] | None = None,
    status: int = 200,
) -> HttpResponse:
    opening = Game()
    context = {
        "chosen": choices,
        "fen": fen,
        "rated": not fen and request.session.get(WANTS_RATED, True),
        "other_clock": "" if choices["clock"] in ("", *LISTED_CLOCKS) else choices["clock"],
        "levels": LEVELS,
        "top_five": list(enumerate(Ladder(choices["ruleset"])[:5], start=1)),
        "opening": {
            "fen": opening.fen,
            "legal": [str(move) for move in opening.legal_moves()],
            "custom": _tidy_fen(fen),
        },
        "unfinished": _unfinished_games(visitor_of(request)),
    }
    return render(request, "games/home.html", context | (refused or {}), status=status)


def _tidy_fen(text: str) -> str | None:
    try:
        return Game(fen=text).fen
    except FenError:
        return None


def _unfinished_games(visitor: Visitor) -> list[dict[str, Any]]:
    matches = (
        Match.objects.filter(id__in=Seat.objects.owned_by(visitor).values("match_id"))
        .filter(finished_at=None)
        .prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
        .order_by("-updated_at")
    )
    games = []
    for match in matches:
        sides = match.sides_of(visitor)
        games.append(
            {
                "match": match,
                "side": sides[0],
                "opponent": snapshots.describe_player(match, sides[0].opponent),
                "your_move": match.state.turn in sides,
            }
        )
    return games
