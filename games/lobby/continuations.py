"""The earlier names, until their users have moved."""

from functools import partial

from games.lobby import next_games
from games.play.policy import Action

undo_ending = partial(next_games.ask, action=Action.UNDO_ENDING)
