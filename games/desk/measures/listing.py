"""Taking a tournament, a collection or a player off the site's lists."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.desk.measures import Details
from games.study.models import Collection
from games.tournaments.models import Tournament
from games.tournaments.services import store


def unlist(subject: Tournament | Collection) -> Details:
    if subject.is_barred:
        raise ValidationError(_("It has been unlisted already."))
    _set_barred(subject, True)
    return {}


def undo_unlist(subject: Tournament | Collection, details: Details) -> None:
    _set_barred(subject, False)


def _set_barred(subject: Tournament | Collection, is_barred: bool) -> None:
    if isinstance(subject, Tournament):
        with store.changing(subject.id) as tournament:
            tournament.is_barred = is_barred
    else:
        Collection.objects.filter(id=subject.id).update(is_barred=is_barred)


def take_off_ladder(player: User) -> Details:
    if not player.on_ladder:
        raise ValidationError(_("They are off the leaderboard already."))
    player.on_ladder = False
    player.save(update_fields=["on_ladder"])
    return {}


def put_on_ladder(player: User, details: Details) -> None:
    player.on_ladder = True
    player.save(update_fields=["on_ladder"])
