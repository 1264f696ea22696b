"""The opponent. It needs no Django, and compiles its kernels on first use."""

from games.ai.levels import choose_move
from games.ai.rules import can_play

__all__ = ["can_play", "choose_move"]
