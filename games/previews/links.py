"""A view gives one of these to its template as `link_preview`."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import players, wording
from games.engine import Outcome, Reason, Side, State
from games.engine.messages import SideName
from games.engine.notation import read_path
from games.models import RULINGS, Match
from games.previews.picture import Scene
from games.previews.views import address_of


@dataclass(frozen=True)
class LinkPreview:
    title: str
    description: str
    scene: Scene
    # For a page that its path alone does not name.
    address: str = ""

    @property
    def picture(self) -> str:
        return address_of(self.scene)

    @property
    def alt(self) -> str:
        ruleset, position = self.scene.ruleset, self.scene.position
        words = _("A checkers board. Pieces: {first_side} {first_count}, {second_side} {second_count}.")
        return words.format(
            first_side=SideName(ruleset, Side.RED),
            first_count=len(position.red),
            second_side=SideName(ruleset, Side.BLACK),
            second_count=len(position.black),
        )


def of_match(match: Match) -> LinkPreview:
    state, outcome = match.state, RULINGS.get(match.correction, match.outcome)
    winner = outcome.winner if outcome else None
    bottom = match.ai_side.opponent if match.ai_side else winner or Side.RED
    last_move = read_path(match.move_list[-1], state.ruleset) if match.moves else ()
    if outcome:
        words = ngettext(
            "A game of {count} move under {ruleset} rules. Replay it, then play one yourself.",
            "A game of {count} moves under {ruleset} rules. Replay it, then play one yourself.",
            match.ply,
        )
    else:
        words = _("A game in play under {ruleset} rules. Watch it, or play one yourself.")
    description = words.format(count=match.ply, ruleset=wording.ruleset_title(match.ruleset))
    scene = Scene(state.ruleset, state.position, bottom, last_move, winner)
    return LinkPreview(_headline(match, outcome, bottom), description, scene)


def of_puzzle(state: State, task: str) -> LinkPreview:
    """It shows the position as the solver first sees it, and names no theme."""
    words = _("A checkers puzzle under {ruleset} rules. Can you find the move?")
    description = words.format(ruleset=wording.ruleset_title(state.ruleset))
    return LinkPreview(task, description, Scene(state.ruleset, state.position, state.turn))


def of_position(state: State, address: str) -> LinkPreview:
    title = _("{side} to move.").format(side=SideName(state.ruleset, state.turn))
    words = _("A checkers position under {ruleset} rules. Try your own moves, and see the engine’s.")
    description = words.format(ruleset=wording.ruleset_title(state.ruleset))
    return LinkPreview(title, description, Scene(state.ruleset, state.position, state.turn), address)


def _headline(match: Match, outcome: Outcome | None, first: Side) -> str:
    if not outcome or outcome.reason is Reason.ABORTED:
        words = _("{player} against {opponent}")
    elif outcome.winner is first:
        words = _("{player} won against {opponent}")
    elif outcome.winner:
        words = _("{player} lost against {opponent}")
    else:
        words = _("{player} drew against {opponent}")
    return words.format(player=_name(match, first), opponent=_name(match, first.opponent))


def _name(match: Match, side: Side) -> str:
    """A player with no name goes by their colour."""
    described = players.describe(match, side)
    has_name = described["kind"] in ("ai", "account") or "nickname" in described
    return wording.name(match, side) if has_name else str(SideName(match.state.ruleset, side))
