"""Drives the site as a person does."""

from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine.board import coordinates
from tests.positions import played


class Player:
    def __init__(self, page, *, touch):
        self.page, self.touch = page, touch
        self.errors = []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.status = page.locator(".status")
        self.heard = page.get_by_role("log")

    def forgive(self, words):
        """Drop the console errors that the test has caused on purpose."""
        self.errors[:] = [error for error in self.errors if words not in error]

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def pick(self, group, option):
        self.page.get_by_role("group", name=group).get_by_role("radio", name=option).check()

    def start(self, **choices):
        self.page.goto(f"/?{urlencode(choices)}")
        self.press("Create game" if choices.get("mode") == "friend" else "Start game")
        expect(self.page.locator(".match[data-ply]")).to_be_visible()
        return self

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

    def square(self, number):
        return self.page.locator(f'[data-square="{number}"]')

    def choose(self, *squares):
        for number in squares:
            (self.square(number).tap if self.touch else self.square(number).click)()

    def move(self, move):
        """Waits until the piece may move, then plays it hop by hop."""
        path = [int(square) for square in str(move).replace("x", "-").split("-")]
        self.page.locator(f'[data-square="{path[0]}"].movable').wait_for()
        self.choose(*path)

    def drag(self, *squares):
        boxes = [self.square(number).bounding_box() for number in squares]
        points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2} for box in boxes]
        if self.touch:
            session = self.page.context.new_cdp_session(self.page)
            for kind, touches in [("Start", points[:1]), *(("Move", [at]) for at in points[1:]), ("End", [])]:
                session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
                self.page.evaluate("() => new Promise(requestAnimationFrame)")
            return
        self.page.mouse.move(**points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(**point, steps=4)
        self.page.mouse.up()

    def key_in(self, *squares):
        """Tab and the arrow keys alone, with Red at the bottom."""
        keyboard = self.page.keyboard

        def focused():
            return int(self.page.evaluate("() => document.activeElement.dataset.square ?? 0"))

        while not focused():
            keyboard.press("Tab")
        for target in squares:
            while focused() != target:
                (row, column), (to_row, to_column) = coordinates(focused()), coordinates(target)
                vertical = "ArrowUp" if row < to_row else "ArrowDown"
                keyboard.press(
                    vertical if row != to_row else "ArrowRight" if column < to_column else "ArrowLeft"
                )
            keyboard.press("Enter")

    def marked(self, name):
        found = self.page.locator(f".square.{name}").evaluate_all("all => all.map(s => +s.dataset.square)")
        return sorted(found)

    def expect_moves(self, *moves):
        """The server has confirmed exactly these."""
        expect(self.page.locator(".match")).to_have_attribute("data-ply", str(len(moves)))
        expect(self.page.locator(".move-list button")).to_have_text(list(moves))

    def game(self, **options):
        return played(" ".join(self.page.locator(".move-list button").all_inner_texts()), **options)

    def check_page(self):
        """No axe violation, and nothing wider than the screen."""
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("() => document.documentElement.scrollWidth") <= width
