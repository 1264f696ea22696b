"""Which set-up positions make sense to play from."""

from games.engine.board import PIECES_A_SIDE, Side
from games.engine.errors import FenError
from games.engine.state import Reason, State


def check_playable(state: State) -> None:
    """Raise a `FenError` that says why no game could start here."""
    for side in Side:
        count = len(state.position.pieces(side))
        if count == 0:
            raise FenError(f"{side.title()} has no pieces. Each side needs at least one.")
        if count > PIECES_A_SIDE:
            raise FenError(f"{side.title()} has {count} pieces, but a side has at most {PIECES_A_SIDE}.")
    if state.draws.quiet_limit and state.quiet >= state.draws.quiet_limit:
        raise FenError(f"A draw count of {state.quiet} is already a draw under {state.draws} draws.")
    if state.outcome and state.outcome.reason is Reason.ONE_EACH:
        raise FenError("One piece each is already a draw. Add a piece, or choose tournament draws.")
    if state.outcome:
        raise FenError(f"{state.turn.title()} is to move but cannot, so the game would already be over.")
