from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import tokens
from accounts.identity.visitors import visitor_of
from accounts.limits import receipts
from accounts.models import AccountRequest
from games.bots import becoming, listing
from games.engine import Ruleset
from games.errors import RefusedError
from games.forms import ruleset_from
from games.ladder.rungs import Rung
from games.views.home import last_ruleset


@require_safe
@never_cache
def bots(request: HttpRequest) -> HttpResponse:
    rated, played = listing.rulesets_with_ratings(), last_ruleset(request)
    offered = [one for one in Ruleset if one in rated]
    usual = played if played in rated else next(iter(offered), played)
    ruleset = ruleset_from(request.GET.get("ruleset", usual))
    context = {
        "online": listing.online(visitor_of(request)),
        "ruleset": ruleset,
        "rulesets": [one for one in Ruleset if one in rated or one is ruleset],
        "rungs": [Rung.of(rating, rank) for rank, rating in listing.leaderboard(ruleset)],
    }
    return render(request, "bots/bots.html", context)


@login_required
@never_cache
def account(request: AccountRequest) -> HttpResponse:
    """Becoming a bot, and after that its tokens."""
    return _tokens(request) if request.user.is_bot else _become(request)


def _become(request: AccountRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            if "for_good" not in request.POST:
                raise RefusedError("not_allowed", _("Tick the box first, since this cannot be undone."))
            becoming.become_bot(request.user)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
        return redirect("bot-account")
    return render(request, "bots/become.html", {"refusal": becoming.why_not(request.user)})


def _tokens(request: AccountRequest) -> HttpResponse:
    """A new token is only ever in the reply to its own request. A redirect would have to store it."""
    bot, token = request.user, ""
    if request.method == "POST":
        try:
            if "make" in request.POST:
                token = tokens.make(bot, receipts.form_key(request))
            elif (chosen := request.POST.get("revoke", "")[:15]).isdecimal():
                tokens.revoke(bot, pk=int(chosen))
                messages.success(request, _("That token no longer works."))
        except ValidationError as refusal:
            messages.error(request, refusal.message)
        if not token:
            return redirect("bot-account")
    return render(request, "bots/tokens.html", {"token": token, "tokens": bot.tokens.order_by("-id")})
