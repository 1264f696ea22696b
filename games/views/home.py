"""The front page: the set-up panel and the visitor's unfinished games."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.ladder import Ladder
from accounts.visitors import Visitor, player_of, visitor_of
from games import snapshots
from games.ai.levels import LEVELS
from games.engine import FenError, Game, Side
from games.errors import RefusedError
from games.forms import DEFAULT_CHOICES, SetupForm
from games.models import Match, Mode, Seat, Status
from games.services import invitations, setup

LAST_CHOICES = "last_choices"
WANTS_RATED = "wants_rated"


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    """The query string may preset the panel, as "play this position" links do."""
    preset = SetupForm(request.GET)
    preset.is_valid()
    given = {name: value for name, value in preset.choices.items() if request.GET.get(name) == value}
    return _front_page(request, _last_choices(request) | given, request.GET.get("fen", ""))


def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    form = SetupForm(request.POST)
    if form.is_valid():
        try:
            match = _start(player_of(request), form)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
        else:
            request.session[LAST_CHOICES] = form.choices
            # A game that could not have been rated says nothing about the player's wish.
            if request.user.is_authenticated and form.can_be_rated and not match.assisted:
                request.session[WANTS_RATED] = match.rated
            return redirect(match)
    return _front_page(request, form.choices, request.POST.get("fen", ""), refused=form)


def _start(player: Visitor, form: SetupForm) -> Match:
    choices = form.choices
    if choices["mode"] == Mode.FRIEND:
        return invitations.invite(player, form.options, Side(choices["color"]))
    return setup.start_on_screen(player, form.options, form.ai_side, int(choices["level"]))


def _last_choices(request: HttpRequest) -> dict[str, str]:
    return {**DEFAULT_CHOICES, **request.session.get(LAST_CHOICES, {})}


def _front_page(
    request: HttpRequest, choices: dict[str, str], fen: str, refused: SetupForm | None = None
) -> HttpResponse:
    opening = Game()
    context = {
        "chosen": choices,
        "fen": fen,
        "errors": [message for messages in refused.errors.values() for message in messages]
        if refused
        else [],
        "rated": refused.cleaned_data["rated"]
        if refused
        else not fen and request.session.get(WANTS_RATED, True),
        "levels": LEVELS,
        "top_five": list(enumerate(Ladder(choices["ruleset"])[:5], start=1)),
        "opening": {
            "fen": opening.fen,
            "legal": [str(move) for move in opening.legal_moves()],
            "custom": _tidy_fen(fen),
        },
        "unfinished": _unfinished_games(visitor_of(request)),
    }
    return render(request, "games/home.html", context, status=400 if refused else 200)


def _tidy_fen(text: str) -> str | None:
    try:
        return Game(fen=text).fen
    except FenError:
        return None


def _unfinished_games(visitor: Visitor) -> list[dict[str, Any]]:
    matches = (
        Match.objects.filter(id__in=Seat.objects.owned_by(visitor).values("match_id"))
        .exclude(status=Status.OVER)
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
