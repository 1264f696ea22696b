"""Comments, marks and variations."""

import random
import re

import pytest
from draughts.PDN import PDNReader
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Game, pdn, tree
from games.engine.tree import Annotation, Line
from tests.support.positions import DATA, rulesets

LESSON = (DATA / "pdn" / "lesson.pdn").read_text("utf-8")


def one(text):
    [record] = pdn.read(text)
    return record


def movetext(record):
    return " ".join(pdn.write(record).partition("\n\n")[2].split())


def test_the_tree_of_an_annotated_game():
    record = one(LESSON)
    assert (record.error, record.note, len(record.moves)) == (None, "", 7)
    assert tree.notes_as_json(record.tree) == {
        "comment": "A soirée’s lesson on the Old Fourteenth.",
        "annotations": {
            "0": {"marks": ["!"], "comment": "Takes the centre, and 23-19 is the usual answer."},
            "3": {
                "variations": [
                    {
                        "moves": "27-23 4-8 23-18",
                        "comment": "Quieter is",
                        "annotations": {
                            "1": {
                                "variations": [
                                    {"moves": "9-13 22-18", "annotations": {"0": {"marks": ["!?"]}}}
                                ]
                            },
                            "2": {"comment": "with an even game."},
                        },
                    }
                ]
            },
            "6": {"marks": ["*", "$14"], "comment": "The only move to keep the edge."},
        },
    }


SAVED = {
    "Notepad, UTF-8 with a BOM": LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, Unicode": LESSON.replace("\n", "\r\n").encode("utf-16"),
    "Notepad, big-endian": ("\ufeff" + LESSON).encode("utf-16-be"),
    "Notepad, ANSI": LESSON.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": LESSON.replace("\n", "\r").encode(),
    "DOS end of file": LESSON.encode() + b"\x1a",
    "double spaced": LESSON.replace("\n", "\r\r\n").encode(),
    "on one line": LESSON.replace("\n", " ").encode(),
    "indented, with spaces at the ends": LESSON.replace("\n", "  \n\t").encode(),
    "wrapped at every word": re.sub(r" (?!\")", "\n", LESSON.partition("\n\n")[2]).encode(),
    "no-break spaces": LESSON.replace(" ", "\u00a0").encode(),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", LESSON).encode(),
    "an ellipsis": LESSON.replace("...", "…").encode(),
    "tight": re.sub(r" ?([{}()]) ?", r"\1", LESSON).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_an_annotated_file_as_editors_save_it(way):
    record = one(SAVED[way])
    assert (record.tree, record.error, record.winner) == (one(LESSON).tree, None, "red")


def random_line(rng, state, comments, depth=0):
    line = Line(comment=rng.choice(comments))
    for index in range(rng.randint(bool(depth), 14 - 3 * depth)):
        if state.outcome:
            break
        marks = rng.sample([*tree.GLYPHS, "$14", "$201"], rng.choice([0, 0, 1, 3]))
        forks = rng.choice([0, 0, 0, 1, 2]) if depth < 3 else 0
        variations = [random_line(rng, state, comments, depth + 1) for _ in range(forks)]
        for variation in variations:
            variation.after = rng.choice(comments)
        if said := Annotation(marks, rng.choice(comments), variations):
            line.annotations[index] = said
        line.moves.append(rng.choice(state.legal_moves))
        state = state.after(line.moves[-1])
    return line


def random_record(seed, ruleset, fen, comments):
    start = Game(ruleset, "none", fen).state
    line = random_line(random.Random(seed), start, ["", "", *map(tree.plain_comment, comments)])
    return pdn.Record(ruleset, start.fen, {}, line.moves, comment=line.comment, annotations=line.annotations)


AWKWARD = st.lists(st.sampled_from([*'{}()[]";%*\n\\', "1-0", "11-15", " ", '[Event "x"]', "$1", "é"])).map(
    "".join
)
STARTS = st.sampled_from([None, "W:W21-24,K30:B9-12,K3", "B:W17-24,K1:B5-12,K32"])


@given(
    st.integers(),
    rulesets,
    STARTS,
    st.lists(AWKWARD | st.text(st.characters(exclude_categories=["Cs"]), max_size=30), max_size=4),
)
def test_a_tree_survives_writing_and_reading(seed, ruleset, fen, comments):
    record = random_record(seed, ruleset, fen, comments)
    first, second = pdn.read((text := pdn.write(record)).encode() * 2)
    assert (first.tree, second.tree, first.error, first.note) == (record.tree, record.tree, None, "")
    assert pdn.write(first) == text
    stored = tree.from_json([str(move) for move in first.moves], tree.notes_as_json(first.tree))
    assert pdn.writer.write_line(first, stored) == text


@pytest.mark.parametrize("seed", range(12))
def test_annotated_games_open_in_pydraughts(seed):
    record = random_record(seed, "american", [None, "W:W21-24:B9-12"][seed % 2], ["See 2. 8-11."])
    [theirs] = PDNReader(pdn_text=pdn.write(record)).games
    assert theirs.moves == [str(move) for move in record.moves]


def test_a_comment_cannot_break_out_of_its_braces():
    record = pdn.Record(comment='} 9-13 1-0\n[Event "x"] {')
    assert (one(pdn.write(record)).moves, one(pdn.write(record)).comment) == ([], '] 9-13 1-0 [Event "x"] [')


@pytest.mark.parametrize(
    ("text", "written", "note"),
    [
        (
            "11-15 (9-13 9-14 (22-18)) (10-14) 23-19",
            "1. 11-15 (1. 9-13) (1. 10-14) 23-19 *",
            "cut: move 1, 9-14, is",
        ),
        ("11-15 23-19 (1-5) 8-11", "1. 11-15 23-19 2. 8-11 *", "left out: move 1, 1-5, is illegal"),
        ("11-15 (22-18 15x22) 23-19", "1. 11-15 23-19 (1... 22-18 2. 15x22) *", "one move later"),
        ("11-15 {a} (9-13) {b} (9-14) {c} {d} *", "1. 11-15 {a} (1. 9-13) {b} (1. 9-14) {c d} *", ""),
        ("11-15 (9-13 (9-14) {a}) {b} 23-19 {c}", "1. 11-15 (1. 9-13 (1. 9-14) {a}) {b} 23-19 {c} *", ""),
        ("11-15 (9-13) (see game 4) Drawn", "1. 11-15 (1. 9-13) {(see game 4) Drawn} *", ""),
        ("(9-13) 11-15 {a}", "1. 11-15 {a} (1. 9-13) *", ""),
        ("11-15 (9-13) {a} (1-5 {b}) {c}", "1. 11-15 (1. 9-13) {a (1-5 b) c} *", "left out"),
        ("11-15 (1-5 (9-13) {a}) {b}", "1. 11-15 {(1-5 a) b} *", "left out"),
        ("11-15 (see game 4) 23-19 (!)", "1. 11-15 {(see game 4)} 23-19! *", ""),
        ("11-15 (or 9-13 22-18) 23-19", "1. 11-15 ({or} 1. 9-13 22-18) 23-19 *", ""),
        ("11-15 (1. 9-13, as in game 3, 1998.)", "1. 11-15 (1. 9-13 {as in game 3, 1998.}) *", ""),
        ("11-15 (9-13 or 9-14) 23-19", "1. 11-15 {(9-13 or 9-14)} 23-19 *", ""),
        ("11-15 (Not 9-13; it loses) 23-19", "1. 11-15 {(Not 9-13; it loses)} 23-19 *", ""),
        ('11-15 (See "Openings", pages 3-4)', '1. 11-15 {(See "Openings", pages 3-4)} *', "left out"),
        ("11-15 (9-13 {a} 9-14! {b})", "1. 11-15 (1. 9-13 {a 9-14! b}) *", "cut"),
        ("11-15 (9-13 is risky) 23-19 Drawn.", "1. 11-15 (1. 9-13 {is risky}) 23-19 {Drawn.} *", ""),
        ("Lesson: 1. 11-15 {Good.} 23-19", "1. 11-15 {Good.} 23-19 *", "from “Lesson:”"),
        ("Lesson: 1. 11-15! 23-19", "1. 11-15! 23-19 *", "from “Lesson:”"),
        ("11-15 1-0 {Time.}", "1. 11-15 {Time.} 1-0", ""),
        ('[Event "x"]\nRed to win\n1. 11-15!* $2', "{Red to win} 1. 11-15! $7 $2 *", ""),
        ('[FEN "B:W6,14,32:B2"] 2x9 {a} 9x18! {b} 32-28', "1. 2x9x18! {a b} 32-28 *", ""),
    ],
)
def test_notes_as_people_write_them(text, written, note):
    record = one(text)
    assert (movetext(record), record.error) == (written, None)
    assert (note in record.note, bool(record.note)) == (True, bool(note))


def test_a_comment_between_games_goes_with_the_nearer():
    first, second = pdn.read('11-15 1-0\n{Ended.}\n\n{Next.}\n[Event "b"] 9-13 *')
    assert (first.annotations[0].comment, second.comment) == ("Ended.", "Next.")


@pytest.mark.parametrize("misprint", ["1-5", "8-l1"])
def test_what_follows_a_misprint_is_kept_as_a_comment(misprint):
    record, following = pdn.read(f"11-15 {{a}} 23-19 {misprint} {{b}} (8-11) 22-17 1-0 9-13 *")
    assert movetext(record) == f"1. 11-15 {{a}} 23-19 {{Not read: {misprint} [b] (8-11) 22-17}} 1-0"
    assert (misprint in record.error, movetext(following)) == (True, "1. 9-13 *")


def test_what_follows_a_misprint_stays_behind_the_last_variation():
    assert movetext(one("11-15 (9-13) {a} 1-5 *")) == "1. 11-15 (1. 9-13) {a Not read: 1-5} *"


def test_the_deepest_tree_is_read_and_written():
    shuffle = ["1-5", "32-28", "5-1", "28-32"]
    depth = range(tree.MAX_NESTING)
    nested = "".join(f"({shuffle[n % 4]} {shuffle[(n + 1) % 4]} " for n in depth) + ")" * len(depth)
    record = one(f'[FEN "B:WK32:BK1"] 1-5 {nested}')
    assert (record.note, record.tree.size) == ("", 101)
    assert one(pdn.write(record)).tree == record.tree


@pytest.mark.parametrize(
    ("notes", "said", "size"),
    [
        ("{" + "x" * 20_000 + "}", "Comments were cut", 10_000),
        ("(9-13 {" + "x" * 9_000 + "})", "", 9_000),
        (("(9-13 {" + "x" * 9_000 + "})") * 20, "Comments were cut", 100_000),
    ],
    ids=["long", "within", "many"],
)
def test_comments_have_limits(notes, said, size):
    record = one(f"11-15 {notes} 23-19")
    assert (said in record.note, bool(record.note), len(record.moves)) == (True, bool(said), 2)
    assert pdn.write(record).count("x") == size


def test_variations_have_a_limit():
    record = one("11-15 " + "(9-13 22-18) " * 3000 + "23-19")
    assert (record.tree.size, record.note) == (5_002, "Variations were cut at 5,000 moves in all.")
