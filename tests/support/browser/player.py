"""Drives the site as a person does."""

import json
import re
import time
from contextlib import suppress
from functools import cached_property

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from games.engine import DEFAULT_RULESET, Ruleset, Side
from games.engine.notation import read_fen, read_path
from tests.support.positions import played

# Up and down keep within a pair of columns, and left and right go from one pair to the next.
ARROWS_TO = """(square) => {
    const [to, from] = [square, document.activeElement].map((one) => one.style);
    const pair = ({ gridColumnStart }) => Math.ceil(gridColumnStart / 2);
    const keys = (steps, back, on) => Array(Math.abs(steps)).fill(steps < 0 ? back : on);
    const down = keys(to.gridRowStart - from.gridRowStart, "ArrowUp", "ArrowDown");
    return [...down, ...keys(pair(to) - pair(from), "ArrowLeft", "ArrowRight")];
}"""
# Asked on each frame until it answers. It waits as a locator's click does, but costs less.
STILL_CENTRES = """(asked) => {
    const squares = asked.selectors.map((selector) => document.querySelector(selector));
    if (!squares.every((one) => one?.checkVisibility({ visibilityProperty: true }))) return null;
    squares[0].closest(".board").scrollIntoViewIfNeeded();
    const boxes = squares.map((one) => one.getBoundingClientRect());
    const points = boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
    const before = asked.before;
    asked.before = JSON.stringify(points);
    return asked.before === before && before;
}"""
AT_REST = "() => document.getAnimations().every((one) => one.playState !== 'running')"


def selector_of(square):
    """By its number, or by a label like "c3"."""
    return f'[data-{"label" if isinstance(square, str) else "square"}="{square}"]'


def centre(box):
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def path_of(move, ruleset=DEFAULT_RULESET):
    return list(read_path(move, Ruleset(ruleset)) if isinstance(move, str) else move.path)


def pieces_of(fen, ruleset=DEFAULT_RULESET):
    position = read_fen(fen, Ruleset(ruleset))
    return sorted(
        f"{square} {side}-{'king' if square in position.kings else 'man'}"
        for side in Side
        for square in position.pieces(side)
    )


class Player:
    def __init__(self, page, *, touch):
        self.page, self.touch = page, touch
        self.errors, self.forgiven, self._touched_at = [], [], 0
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.status = page.locator(".status")
        self.terms = page.locator(".game-terms")
        self.heard = page.get_by_role("log")

    def _hear(self, message):
        if message.type == "error" or message.text.startswith("An animation failed"):
            self.errors.append(message.text)

    def forgive(self, *words):
        """Pass over the console errors that the test causes on purpose."""
        self.forgiven.extend(words)

    @property
    def faults(self):
        return [error for error in self.errors if not any(words in error for words in self.forgiven)]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def open_more(self):
        """A game's move list, Flip, typed moves and the rest. They then stay open in this browser."""
        if self.button("More").get_attribute("aria-expanded") == "false":
            self.press("More")
        return self

    def set_coach(self, is_on):
        self.page.evaluate("isOn => (localStorage.coach = isOn)", is_on)

    @property
    def has_coach_on(self):
        return self.page.evaluate("() => localStorage.coach === 'true'")

    def moves(self):
        return self.page.locator(".move-list button").all_text_contents()

    def press(self, name):
        self.button(name).click()

    def centre_of(self, control):
        """Once it takes input, and is on the screen."""
        # A click that has to wait scrolls the page between its tries.
        expect(control).to_be_enabled()
        control.click(trial=True)
        return centre(control.bounding_box())

    def tap_at(self, point, times=1):
        """Whatever is there by then. Several taps come at the pace of a double tap."""
        for count in range(1, times + 1):
            if self.touch:
                # Chromium never acknowledges a touch whose page is replaced at that moment.
                # The finger must still be lifted, or Chromium drops the whole of the next touch.
                with suppress(PlaywrightTimeoutError):
                    self.touch_screen("Start", point)
                with suppress(PlaywrightTimeoutError):
                    self.touch_screen("End")
            else:
                self.page.mouse.move(**point)
                self.page.mouse.down(click_count=count)
                self.page.mouse.up(click_count=count)
            if count < times:
                time.sleep(0.12)

    def double_tap(self, name):
        self.tap_at(self.centre_of(self.button(name)), times=2)

    def go_offline(self, offline=True):
        self.forgive("ERR_INTERNET_DISCONNECTED")
        self.page.context.set_offline(offline)

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch_screen(self, kind, *points, after=0.02):
        """The page is told that it came so long `after` the last, or a stall would make a long press."""
        self._touched_at = time.time() if kind == "Start" else self._touched_at + after
        event = {"type": f"touch{kind}", "touchPoints": list(points), "timestamp": self._touched_at}
        self._devtools.send("Input.dispatchTouchEvent", event, timeout=15_000)

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def pick(self, group, option):
        self.page.get_by_role("group", name=group).get_by_role("radio", name=option).check()

    def start(self, **choices):
        """Sends what the set-up panel would. Loading the panel too would double the cost of a short test."""
        form = {"csrfmiddlewaretoken": self._csrf_token(), "level": 1, "remember": "rated"} | choices
        sent = self.page.request.post("/games/new/", form=form, max_redirects=0)
        assert sent.status == 302, f"The site refused {choices}."
        self.page.goto(sent.headers["location"])
        expect(self.page.locator(".match[data-ply]")).to_be_visible()
        return self

    def _csrf_token(self):
        page = self.page.request.get("/join/").text()
        return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]

    def invite(self, friend, **choices):
        self.start(mode="friend", **choices)
        friend.page.goto(self.page.get_by_label("Invitation link", exact=True).input_value())
        friend.press("Join game")
        for player in (self, friend):
            expect(player.page.locator(".match")).to_have_attribute("data-status", "playing")

    def sign_up(self, username):
        self.page.get_by_label("Username").fill(username)
        for field in self.page.locator("[type=password]").all():
            field.fill("two-for-one-shot")
        self.press("Sign up")
        expect(self.page.locator(".account-link").first).to_have_text(username)

    def resign(self):
        self.press("Resign")
        self.press("Yes, resign")
        expect(self.status).to_contain_text("resigned")

    @property
    def ruleset(self):
        """The one on the page's board."""
        return Ruleset(self.page.locator(".board[data-code]").get_attribute("data-code"))

    def square(self, name):
        return self.page.locator(selector_of(name))

    def choose(self, *squares):
        for number in squares:
            (self.square(number).tap if self.touch else self.square(number).click)()

    def move(self, move, *, drag=False, keys=False):
        """Waits until the piece may move, then plays it hop by hop, in one drag, or by the keyboard."""
        path = path_of(move, self.ruleset) if isinstance(move, str) else move.path
        selectors = [f"{selector_of(path[0])}.movable", *map(selector_of, path[1:])]
        if drag:
            self.drag_through(self._still_centres(selectors))
        else:
            self.page.locator(selectors[0]).wait_for()
            (self.key_in if keys else self.choose)(*path)

    def _still_centres(self, selectors):
        """Once the squares are on the screen and at rest."""
        return json.loads(
            self.page.wait_for_function(STILL_CENTRES, arg={"selectors": selectors}).json_value()
        )

    def drag(self, *squares):
        self.drag_through(self._still_centres([*map(selector_of, squares)]))

    def drag_through(self, points):
        if self.touch:
            for kind, touches in [("Start", points[:1]), *(("Move", [at]) for at in points[1:])]:
                self.touch_screen(kind, *touches)
                self.page.evaluate("() => new Promise(requestAnimationFrame)")
            self.touch_screen("End")
            return
        self.page.mouse.move(**points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(**point, steps=4)
        self.page.mouse.up()

    def key_in(self, *squares):
        """Tab and the arrow keys alone."""
        keyboard = self.page.keyboard
        while not self.page.evaluate("() => document.activeElement.matches('.square')"):
            keyboard.press("Tab")
        for target in squares:
            for key in [*self.square(target).evaluate(ARROWS_TO), "Enter"]:
                keyboard.press(key)

    def marked(self, name):
        found = self.page.locator(f".square.{name}").evaluate_all("all => all.map(s => +s.dataset.square)")
        return sorted(found)

    def expect_status(self, words):
        """The status box has these words, and none of its text is cut off."""
        expect(self.status).to_contain_text(words)
        texts = self.status.locator(".words, .offer p")
        assert (
            texts.evaluate_all("all => all.filter(one => one.scrollHeight > one.clientHeight + 2).length")
            == 0
        )

    def expect_moves(self, *moves):
        """The server has confirmed exactly these."""
        expect(self.page.locator(".match")).to_have_attribute("data-ply", str(len(moves)))
        expect(self.page.locator(".move-list button")).to_have_text(list(moves))

    def game(self, **options):
        return played(" ".join(self.moves()), **{"ruleset": self.ruleset} | options)

    def pieces(self):
        """What the board shows, in the form of `pieces_of`."""
        expect(self.page.locator(".piece.leaving")).to_have_count(0)
        return self.page.locator(".square .piece").evaluate_all(
            "all => all.map(piece => `${piece.parentNode.dataset.square} ${piece.dataset.piece}`).sort()"
        )

    def check_page(self, only=None):
        """No axe violation, and nothing wider than the screen. `only` lists the rules to check."""
        # Whatever is fading in has less contrast.
        expect(self.page.locator("[data-settling]:visible")).to_have_count(0)
        self.page.wait_for_function(AT_REST)
        options = {"resultTypes": ["violations"], "reporter": "no-passes"} | (
            {"runOnly": only} if only else {}
        )
        has_axe = self.page.evaluate("() => 'axe' in window")
        results = (Axe("") if has_axe else Axe()).run(self.page, options=options)
        assert results.violations_count == 0, f"{self.page.url}\n{results.generate_report()}"
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("() => document.documentElement.scrollWidth") <= width
