from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts.identity.visitors import Visitor, player_of
from accounts.signals import exporting_data, guest_signed_in
from games.engine import Game
from games.study.analysis.views import analysing
from games.study.learn import learners
from games.study.learn.puzzles import attempts, catalogue, judging


@receiver(guest_signed_in)
def _keep_progress(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    learners.hand_over(guest, account)


@receiver(exporting_data)
def _export_progress(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    data.update(learners.export(account))


@receiver(analysing)
def _count_as_hint(request: HttpRequest, game: Game, **kwargs: Any) -> None:
    """The engine's line gives a puzzle's answer away."""
    if puzzle := catalogue.by_id().get(judging.puzzle_id(game.state.ruleset, game.states[0].fen)):
        attempts.record_analysis(player_of(request), puzzle)
