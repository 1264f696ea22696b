"""Whole games played at random. To try more seeds, list them in MONKEY_SEEDS."""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser.monkey import Monkey

SEEDS = [int(seed) for seed in os.environ.get("MONKEY_SEEDS", "1 2").split()]
MOST_ROUNDS = 1500


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["ai", "screen", "friend"])
def test_the_page_stays_true(visitor, mode, seed):
    chance = Random(f"{mode} {seed}")
    ruleset = ["international", "american"][seed % 2]
    players = [visitor(phone=mode == "friend" or ruleset == "american")]
    if mode == "friend":
        players.append(visitor())
        players[0].invite(players[1], ruleset=ruleset)
    else:
        players[0].start(ruleset=ruleset, level=1, black="ai" if mode == "ai" else "human")
    monkeys = [Monkey(player.open_more(), chance) for player in players]

    for _ in range(MOST_ROUNDS):
        if monkeys[0].state["outcome"]:
            break
        weights = [4 if monkey.state["turn"] in monkey.state["you"] else 1 for monkey in monkeys]
        chance.choices(monkeys, weights)[0].act()
        for monkey in monkeys:
            monkey.check()

    unmeant = {"aborted", "resigned"} | (set() if mode == "ai" else {"agreed"})
    assert monkeys[0].state["outcome"]["reason"] not in unmeant
    for player in players:
        expect(player.button("Rematch")).to_be_visible()
