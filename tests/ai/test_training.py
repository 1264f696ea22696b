import numpy as np

from games.ai import driver, evaluate, shipped
from games.ai.encoding import encode_position
from games.ai.training import network, weights
from games.engine import Ruleset
from tests.support.positions import random_game


def test_the_kernel_computes_the_network():
    stored = {name: values / 256 for name, values in shipped.weights(Ruleset.AMERICAN).items()}
    states = random_game(1, draws="tournament").states
    work = driver.workspace_for(states[0], shipped.weights(Ruleset.AMERICAN))
    for state in states:
        own, enemy, kings = position = encode_position(state.position)
        hidden = np.maximum(network._inputs(np.array([position])) @ stored["first_layer"], 0)
        inner = np.maximum(hidden @ stored["second_layer"].T + stored["second_bias"], 0)
        crowns = (own & kings).bit_count() - (enemy & kings).bit_count()
        expected = (
            100 * (own.bit_count() - enemy.bit_count())
            + 35 * crowns
            + 100 * inner[0] @ stored["output_layer"]
        )
        assert abs(evaluate.evaluate(work, *position) - expected) < 4


def test_a_seed_repeats_the_training(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "POSITIONS_A_ROUND", 2000)
    learned = []
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        weights.train(Ruleset.INTERNATIONAL, 2, seed, tmp_path / f"{name}.npz")
        learned.append(np.load(tmp_path / f"{name}.npz")["output_layer"].tolist())
    assert learned[0] == learned[1] != learned[2]
