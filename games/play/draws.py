"""The earlier names, until their users have moved."""

from functools import partial

from games.play import offers
from games.play.policy import Action

offer = partial(offers.make, action=Action.DRAW)
answer = partial(offers.answer, action=Action.DRAW)
