"""The opponent. It needs no Django, and compiles its kernels on first use."""

from games.ai.api import analyse, choose_move, probe
from games.ai.lines import Analysis, Line
from games.ai.scores import Result, Score

__all__ = ["Analysis", "Line", "Result", "Score", "analyse", "choose_move", "probe"]
