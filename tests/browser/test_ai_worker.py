"""The browser's AI in a real worker, under hashed names and the content security policy."""

import json

import pytest

from games.engine import Game

ASK = """async (client) => {
  const [{ chooseMove }, { american }] = [await import(client), JSON.parse(rulesets.textContent)];
  return chooseMove({ ruleset: american, moves: ["11-15"] }, 4).catch((error) => error.message);
}"""


@pytest.mark.slow
def test_a_worker_that_did_not_load_says_so_and_a_later_one_answers(visitor, server):
    manifest = json.loads((server.data_dir / "cache" / "static" / "staticfiles.json").read_text())
    client = f"/static/{manifest['paths']['js/ai/client.js']}"
    page = visitor().page
    page.goto("/")
    page.context.route(
        "**/ai/search.*.js", lambda route: route.fulfill(body="{", content_type="text/javascript")
    )
    assert "SyntaxError" in page.evaluate(ASK, client)

    page.context.unroute("**/ai/search.*.js")
    game = Game()
    game.play("11-15")
    assert page.evaluate(ASK, client) in map(str, game.legal_moves())
