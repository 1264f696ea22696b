from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.following import follows
from accounts.identity.visitors import Visitor
from accounts.models import AccountRequest, User


@login_required
def follow(request: AccountRequest, username: str) -> HttpResponse:
    """If the session had ended, signing in leads back here by GET."""
    player = get_object_or_404(User.named(username))
    if request.method != "POST":
        return redirect(player)
    try:
        if "undo" in request.POST:
            follows.unfollow(Visitor(request.user.pk), Visitor(player.pk))
        else:
            follows.follow(request.user, player)
    except ValidationError as refusal:
        messages.error(request, refusal.message)
    return redirect("players" if "to_list" in request.POST else player)
