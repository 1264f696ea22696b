"""What a page's address gives a visitor to report, and whom it gives them to block."""

from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ValidationError
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.preferences import languages
from games import wording
from games.engine import Side
from games.models import Match
from games.play import store
from games.study.models import Collection
from games.tournaments.models import Tournament


class Person(NamedTuple):
    # Tells the people on one page apart. A guest's token must never reach a page.
    role: str
    visitor: Visitor
    name: str
    owner_of: str = ""


class Target(NamedTuple):
    subject: Any
    path: str
    people: list[Person]


def find(url: str, visitor: Visitor) -> Target:
    """Only the address's path is read, and nothing is fetched. A page within a tournament stands for it."""
    try:
        path = unquote(urlsplit(_with_host_marked(url.strip())).path).rstrip("/") + "/"
        names = resolve(languages.localised(path)).kwargs
    except (Resolver404, ValueError):
        names = {}
    if not (target := _named(names, visitor)):
        raise ValidationError(
            _("That is not the link of a player, a game, a tournament or a collection here.")
        )
    people = [one for one in target.people if one.visitor.key and one.visitor != visitor]
    if not people and isinstance(target.subject, User):
        raise ValidationError(_("That is your own profile."))
    if not people and isinstance(target.subject, Match):
        raise ValidationError(_("There is no other player in that game."))
    return target._replace(people=people)


def _with_host_marked(url: str) -> str:
    """A phone's address bar leaves out the scheme."""
    return url if url.startswith("/") or "://" in url else f"//{url}"


def _named(names: dict[str, str], visitor: Visitor) -> Target | None:
    if "username" in names and (player := User.named(names["username"]).first()):
        return Target(player, player.get_absolute_url(), [_account("player", player)])
    if Match.objects.filter(id=names.get("match_id")).exists():
        return _game(store.load(names["match_id"]), visitor)
    if tournament := Tournament.objects.filter(id=names.get("tournament_id")).first():
        organisers = [_account("organiser", tournament.organiser)] if tournament.organiser else []
        return Target(tournament, tournament.get_absolute_url(), organisers)
    if collection := Collection.objects.filter(id=names.get("collection_id")).first():
        owner = Person("owner", collection.owner, _("its owner"), collection.name)
        return Target(collection, collection.get_absolute_url(), [owner])
    return None


def _account(role: str, user: User) -> Person:
    return Person(role, Visitor(user.pk), str(user))


def _game(match: Match, visitor: Visitor) -> Target:
    """If it has one other player, with an account, the report is about them."""
    sides = {match.seat[side].owner: side for side in Side}
    others = [side for owner, side in sides.items() if owner.key and owner != visitor]
    people = [Person(side, match.seat[side].owner, wording.name(match, side)) for side in others]
    player = match.seat[others[0]].user if len(others) == 1 else None
    return Target(player or match, match.get_absolute_url(), people)
