"""What a file can make the reader do, and keep."""

import json
import tracemalloc

import pytest

from games.engine import Position, moves, pdn
from games.engine.pdn import decoding, reader, scanner, tags, tokens
from tests.support import hostile_pdn
from tests.support.hostile_pdn import MAZE, ROUTES, SHUFFLE
from tests.support.positions import random_game

KINGS = '[FEN "B:WK32:BK1"] '


@pytest.fixture
def work(monkeypatch):
    """Counts the positions reached and the jumps tried in reading a file."""
    calls = []
    for owner, name in ((Position, "after"), (moves._LiftedPiece, "captures")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, real=real: calls.append(1) or real(*args))

    def of(data):
        calls.clear()
        pdn.read(data)
        return len(calls)

    return of


def test_a_game_keeps_its_moves_up_to_the_limit_and_costs_no_other():
    whole, cut, after = pdn.read(
        "".join(f"{KINGS}{'1-5 32-28 5-1 28-32 ' * rounds}*\n" for rounds in (500, 600, 1))
    )
    assert (len(whole.moves), whole.error, len(after.moves), after.error) == (2000, None, 4, None)
    assert cut.moves == whole.moves
    assert (
        cut.error
        == "Game 2: at move 1001, the game passes the limit of 2,000 moves, so the rest is left out."
    )


def test_an_ambiguity_that_is_never_settled_is_given_up(work):
    data = MAZE + SHUFFLE * 2000
    assert "29x4, is ambiguous. Write 29x" in pdn.read(data)[0].error
    assert work(data) < 10_000


@pytest.mark.parametrize("game", [MAZE + SHUFFLE * 10, ROUTES + "10x1 "], ids=["ambiguous", "routes"])
def test_each_further_hostile_game_costs_about_what_a_real_one_does(work, game, monkeypatch):
    monkeypatch.setattr(reader, "_STEPS_FOR_A_FILE", 0)
    real = pdn.write(pdn.Record(moves=random_game(1, 60, draws="none").moves))
    assert work(f"{game}*\n" * 10) < 2.5 * work(real * 10)


def test_an_american_file_costs_one_replay_and_a_sample(work):
    games = [pdn.write(pdn.Record(moves=random_game(seed, 20).moves)) for seed in range(30)] * 5
    tagged = "".join(games)
    assert work(tagged.replace('[GameType "21"]', "")) < 1.15 * work(tagged)


def test_a_game_that_fits_no_ruleset_is_not_replayed_under_all_of_them(work, monkeypatch):
    monkeypatch.setattr(reader, "_STEPS_FOR_A_FILE", 0)
    text = f"{'1-5 32-28 5-1 28-32 ' * 100}1-2"
    assert work(f"{KINGS}{text}") <= 4 * work(f'[GameType "21"] {KINGS}{text}')


def test_a_capture_with_many_routes_is_read_in_a_small_file_and_named_in_a_large_one():
    [alone] = reader.split(ROUTES + "10x1")
    assert "too many" not in (reader.read_game(alone).error or "")
    crowded = reader.split(f"{ROUTES}10x1 *\n" + "9-13 *\n" * 4000)[0]
    assert "move 1, 10x1, has too many capture routes" in reader.read_game(crowded).error


@pytest.mark.parametrize("ruleset", ["american", "international"])
def test_real_games_fit_the_least_allowance_even_with_short_captures(ruleset, monkeypatch):
    games = [random_game(seed, 120, ruleset=ruleset, draws="none") for seed in range(25)]
    header = '[Ruleset "flying-kings-8x8"]' if ruleset == "international" else ""
    text = "".join(
        header + " ".join(f"{move.origin}-{move.target}" for move in game.moves) + " *\n" for game in games
    )
    generous = pdn.read(text)
    monkeypatch.setattr(reader, "_STEPS_FOR_A_FILE", 0)
    assert pdn.read(text) == generous


def test_a_game_of_nothing_but_marks_is_refused(monkeypatch):
    monkeypatch.setattr(scanner, "MAX_TOKENS", 1000)
    assert len(pdn.read(("11-15 " + "()" * 400 + "*\n") * 3)) == 3
    with pytest.raises(pdn.PdnError, match="begins “9-13” has more than 1,000 words and marks"):
        pdn.read("11-15 *\n9-13\n" + "()" * 500)


def test_a_long_tag_is_cut_and_the_game_is_sound():
    [record] = pdn.read(hostile_pdn.filled("é", '[Event "', '"] 11-15'))
    assert (record.tags, len(record.moves), record.error) == ({"Event": "é" * 500}, 1, None)
    assert record.note == "Tags cut to 500 characters: Event."


@pytest.mark.parametrize(("length", "kept"), [(1, 50), (400, 9)])
def test_tags_past_the_limits_are_left_out_but_never_the_standard_ones(length, kept):
    extra = "".join(f'[T{number:02} "{"x" * length}"]' for number in range(80))
    [record] = pdn.read(f'{extra}[Black "Ada"]{KINGS}1-5')
    assert (len(record.tags), record.tags["Black"], record.error) == (kept + 2, "Ada", None)
    assert record.note.endswith(f"past the limit of 50 tags or 4,000 characters: {80 - kept}.")


def test_a_fen_is_never_cut_into_another_position():
    [record] = pdn.read(f'[FEN "B:WK32:BK1{" " * tags.MAX_LENGTH},2"] 1-5')
    assert (record.moves, "FEN is longer than 500 characters" in record.error) == ([], True)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n", "\r", "\f", "\x85", "\u2028"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_keeps_its_lines_and_letters_wherever_its_pieces_end(end, encoding):
    lines = ["é", "", "", "", "Я", ""]
    data = end.join(lines).encode(encoding)
    for size in range(1, 6):
        pieces = [data[at : at + size] for at in range(0, len(data), size)]
        text = "".join(decoding.decode(pieces, encoding, is_chosen=True))
        assert decoding.tidied(text).split("\n") == lines


def test_what_is_read_can_be_stored_as_it_is():
    [record] = pdn.read('[Event "a\ud800b\x01c"] 11-15 \udfff9')
    assert record.tags == {"Event": "a\ufffdb c"}
    assert json.dumps([record.tags, record.error], ensure_ascii=False).encode()


@pytest.mark.parametrize(
    ("unit", "before"), [('\\"', '[Event "'), ("a\n", "11-15 {"), ("x1", "1"), ("9-13 ", ""), ("b", "[a ")]
)
def test_no_pattern_needs_memory_in_step_with_what_it_matches(unit, before):
    text = before + unit * 100_000
    tracemalloc.start()
    try:
        tokens.TOKEN.match(text)
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()
