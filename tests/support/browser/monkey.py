"""Does things at random to a game's page, and compares the page with what the server holds."""

import time
from types import SimpleNamespace

from playwright.sync_api import Error

from tests.support.browser.player import centre, path_of, pieces_of, selector_of
from tests.support.markup import embedded
from tests.support.positions import played

# None of these ends a game, unless the AI takes the draw.
BUTTONS = [
    *("hint", "undo", "takeback", "offer-draw", "decline-draw", "accept-takeback", "decline-takeback"),
    *("flip", "back", "forward", "resume", "cancel-move"),
]
# These may stand in place of whose turn it is, for a player who is to move.
NOTICES = (
    "That piece",
    "That is the other side’s",
    "Capturing is compulsory",
    "A man cannot",
    "It can capture and come back",
    "Hint: ",
    "More than one route",
)
READ_PAGE = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
        pieces: all(".square .piece").map((one) => `${one.parentNode.dataset.square} ${one.dataset.piece}`),
        movable: all(".square.movable").map((one) => +one.dataset.square),
        selected: +document.querySelector(".square.selected")?.dataset.square || null,
        moves: all(".move-list button").map((one) => one.textContent),
        ply: +(document.querySelector(".move-list [aria-current]")?.dataset.ply ?? 0),
        headline: document.querySelector(".headline").textContent,
        offer: document.querySelector(".offer p").textContent,
        buttons: all("[data-action]").filter((one) => one.checkVisibility()).map((one) => one.dataset.action),
    };
}"""
BOXES_FROM_THE_TOP = """(selectors) => {
    scrollTo(0, 0);
    return selectors.map((one) => document.querySelector(one)?.getBoundingClientRect().toJSON());
}"""


class Monkey:
    def __init__(self, player, chance):
        self.player, self.page, self.chance = player, player.page, chance
        self.deeds = []
        self.look()

    def look(self):
        reply = self.page.request.get(self.page.url)
        self.state = embedded(SimpleNamespace(content=reply.body()), "state")
        self.shown = SimpleNamespace(**self.page.evaluate(READ_PAGE))

    def act(self):
        """Most deeds follow one another at once, while animations run and answers are on their way."""
        weights = {
            self.drag_a_move: 8,
            self.tap_a_move: 4,
            self.double_tap_a_move: 2,
            self.begin_a_move: 1,
            self.drag_anywhere: 2,
            self.tap_anywhere: 2,
            self.double_tap_a_button: 3,
            self.drop_the_line: 1,
            self.reload: 1,
        }
        for deed in self.chance.choices(list(weights), list(weights.values()), k=self.chance.randint(1, 2)):
            if self._is_over():
                return
            self.deeds.append(deed.__name__)
            deed()

    def drag_a_move(self):
        if points := self._some_move():
            self.player.drag_through(points)

    def tap_a_move(self):
        self._tap(self._some_move())

    def double_tap_a_move(self):
        self._tap(self._some_move(), times=2)

    def begin_a_move(self):
        self._tap(self._some_move()[:-1])

    def drag_anywhere(self):
        self.player.drag_through([self._some_point() for _ in range(3)])

    def tap_anywhere(self):
        self._tap([self._some_point()], times=self.chance.randint(1, 2))

    def double_tap_a_button(self):
        action = self.chance.choice([name for name in BUTTONS if name in self.shown.buttons])
        # After the end, Undo and Rematch stand where other buttons stood, and would start another game.
        box = self.page.locator(f"[data-status=playing] [data-action={action}]").evaluate_all(
            "([one]) => (one?.scrollIntoView({ block: 'nearest' }), one?.getBoundingClientRect().toJSON())"
        )
        if box and box["width"]:
            self.player.tap_at(centre(box), times=2)

    def drop_the_line(self):
        self.chance.choice([self.drag_a_move, self.begin_a_move])()
        self.player.go_offline()
        self.tap_anywhere()
        self.player.go_offline(False)

    def reload(self):
        self.page.reload()

    def _is_over(self):
        """The card that ends a game lies over the board, and a tap on it would start another."""
        return self.page.locator(".match[data-status=over]").count()

    def _tap(self, points, times=1):
        for point in points:
            if not self._is_over():
                self.player.tap_at(point, times=times)

    def _some_move(self):
        if "resume" in self.shown.buttons:
            self.page.keyboard.press("ArrowRight")
        legal = self.state["legal"]
        path = path_of(self.chance.choice(legal), self.state["ruleset"]) if legal else []
        return [*map(centre, self._boxes(*map(selector_of, path)))]

    def _some_point(self):
        [box] = self._boxes(".board")
        return {axis: box[axis] + self.chance.uniform(0.02, 0.98) * box["width"] for axis in "xy"}

    def _boxes(self, *selectors):
        while not all(boxes := self.page.evaluate(BOXES_FROM_THE_TOP, list(selectors))):
            self.page.locator(selectors[boxes.index(None)]).wait_for()  # It has just been reloaded.
        return boxes

    def check(self):
        """Waits for the page to agree with the server, without touching it."""
        give_up = time.monotonic() + 30
        while True:
            try:
                self.look()
                return self._compare(self.state, self.shown)
            except (AssertionError, Error) as error:
                if time.monotonic() > give_up:
                    error.add_note(f"{self.deeds[-10:]}\n{self.shown}\n{self.state}")
                    raise
                self.page.wait_for_timeout(100)

    @staticmethod
    def _compare(state, shown):
        assert shown.moves == state["moves"]
        pieces = set(shown.pieces)
        assert len(pieces) == len(shown.pieces)
        earlier = played(" ".join(state["moves"][: shown.ply]), ruleset=state["ruleset"])
        is_latest = shown.ply == state["ply"]
        true_pieces = set(pieces_of(state["fen"] if is_latest else earlier.fen, state["ruleset"]))
        paths = [path_of(move, state["ruleset"]) for move in state["legal"]]
        if shown.headline == "Keep jumping." or (shown.selected and pieces != true_pieces):
            assert len(true_pieces - pieces) == len(pieces - true_pieces) == 1
            (home,), (away,) = true_pieces - pieces, pieces - true_pieces
            starts = [path[0] for path in paths if shown.selected in path[1:-1]]
            assert int(home.split()[0]) in starts
            assert away == f"{shown.selected} {home.split()[1]}"
            assert "cancel-move" in shown.buttons
            return
        assert pieces == true_pieces

        to_move = is_latest and state["status"] == "playing" and state["turn"] in state["you"]
        assert set(shown.movable) == {path[0] for path in paths if to_move}
        assert shown.headline.startswith(_headlines(state, is_latest, to_move))
        offers = {kind: state[f"{kind}_offer"] for kind in ("draw", "takeback")}
        asked = [kind for kind, side in offers.items() if side and state["you"] != [side]]
        assert [kind for kind in offers if f"accept-{kind}" in shown.buttons] == asked[:1]
        assert ("Next: a takeback" in shown.offer) == (len(asked) == 2)
        assert ("rematch" in shown.buttons) == (state["status"] == "over")


def _headlines(state, is_latest, to_move):
    if state["outcome"]:
        winner = state["outcome"]["winner"]
        if not winner:
            return "Draw"
        return "You win" if state["you"] == [winner] else (f"{winner.title()} wins", "SartabaAI wins")
    if not is_latest:
        return "Looking back"
    if to_move:
        return ("Your move" if len(state["you"]) == 1 else f"{state['turn'].title()} to move", *NOTICES)
    # An AI that is to move has not answered yet, so its page has not come to rest.
    return f"Waiting for {state['turn'].title()}"
