from django.shortcuts import get_object_or_404

from accounts.models import User


def player_or_404(username: str) -> User:
    return get_object_or_404(User.named(username))
