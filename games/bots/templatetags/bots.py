from django import template

from accounts.models import User
from games.models import Online

register = template.Library()


@register.filter
def is_stopped(player: User | None) -> bool:
    """A bot whose program is not running. One that hides its presence is never said to be."""
    if not (player and player.is_bot) or player.hides_presence:
        return False
    return not Online.objects.filter(user=player).exists()
