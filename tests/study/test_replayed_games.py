"""A game that is undone and ended again is still one game to the study pages."""

import pytest

from games.lobby import next_games
from games.play import playing
from games.play.policy import Action
from games.study.learn import learners
from games.study.learn.progress import FEWEST_GAMES_FOR_TRENDS, Progress, suggestion
from tests.study.test_explorer import counts, whole
from tests.support import cast

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return cast.account("ada")


@pytest.fixture
def endings(ada):
    matches = [playing.resign(cast.play_moves(cast.ai_game(ada), "11-15 23-19").id, ada)]
    for _ in range(FEWEST_GAMES_FOR_TRENDS):
        matches.append(
            playing.resign(next_games.ask(matches[-1].id, ada, Action.UNDO_ENDING).rematch_id, ada)
        )
    return matches


def test_the_explorer_counts_it_once(client, ada, endings):
    assert counts(whole(cast.sign_in(client, ada), "mine")) == {"11-15": (1, 0, 0, 1)}


def test_its_player_is_still_a_newcomer(ada, endings):
    assert suggestion(ada, Progress.of(ada), "american") is None


def test_its_reviews_make_no_trend(ada, endings):
    learner = learners.lock(ada, "UTC")
    for match in endings:
        learner.games.create(match_id=match.id, played_at=match.finished_at, mistakes={})
    assert Progress(learner).trends.games == 0
