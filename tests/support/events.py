"""A tournament for tests of the services, with a client for each person in it."""

from datetime import timedelta

from django.db.models import F
from django.test import Client

from accounts.identity.visitors import GUEST_TOKEN, Visitor
from accounts.models import User
from games import commands
from games.commands import Command
from games.engine import Side
from games.play import store as matches
from games.play.policy import Action
from games.tournaments.models import NEW_ACCOUNT_DAYS, Entry
from games.tournaments.overview import Overview
from games.tournaments.services import entries, rounds, store
from tests.support.cast import account, sign_in


def client_of(visitor):
    client = Client()
    if visitor.user_id:
        return sign_in(client, visitor)
    session = client.session
    session[GUEST_TOKEN] = visitor.guest
    session.save()
    return client


def run_pause_job():
    for tournament_id in rounds.due():
        rounds.start_after_pause(tournament_id)


def old_account(name):
    """Old enough that its tournaments are listed at once."""
    visitor = account(name)
    User.objects.filter(pk=visitor.user_id).update(date_joined=F("date_joined") - timedelta(NEW_ACCOUNT_DAYS))
    return visitor


class Event:
    """`guests` join under those names, which are also their tokens."""

    def __init__(self, guests="", **form):
        existing = User.objects.filter(username="olga").first()
        self.organiser = Visitor(existing.pk) if existing else old_account("olga")
        self.client = client_of(self.organiser)
        response = self.client.post("/tournaments/new/", {"name": "Club night", "clock": "5+3"} | form)
        assert response.status_code == 302, response.context["errors"]
        self.url, self.id = response.url, response.url.split("/")[2]
        for name in guests.split():
            self.join(name)

    @property
    def tournament(self):
        return store.load(self.id)

    def join(self, name):
        return entries.join(self.id, Visitor(guest=name), name)

    def join_account(self, name, **rating):
        visitor = account(name, **rating)
        entries.join(self.id, visitor)
        return visitor

    def entry(self, name):
        return Entry.objects.get(tournament_id=self.id, name=name)

    def post(self, path, by=None, **form):
        """By the organiser, unless `by` names a player."""
        client = client_of(self.entry(by).owner) if by else self.client
        return client.post(self.url + path, form)

    def manage(self, player, action, **form):
        return self.post(f"players/{self.entry(player).pk}/", action=action, **form)

    def page(self, name):
        return client_of(self.entry(name).owner).get(self.url)

    def start(self):
        rounds.start_next(self.id)
        return self.in_play()

    def in_play(self):
        return list(self.tournament.pairings.filter(red_points=None))

    def game_of(self, name):
        return matches.load(self.entry(name).pairings().get(red_points=None).match_id)

    def resign(self, name):
        return commands.execute(self.game_of(name), self.entry(name).owner, Command(Action.RESIGN))

    def play_round(self):
        """In each game, the name that comes first in the alphabet wins."""
        self.start()
        while playing := self.in_play():
            for pairing in playing:
                self.resign(max(entry.name for side in Side if (entry := pairing.entry_of(side))))

    def points(self):
        return {row.entry.name: row.points for row in Overview(self.tournament).rows}

    def json(self):
        return Client().get(f"{self.url}standings.json").json()

    def paired(self):
        """The names in the latest round."""
        data = self.json()
        latest = [one for one in data["pairings"] if one["round"] == data["round"]]
        return {one[side] for one in latest for side in Side} - {None}
