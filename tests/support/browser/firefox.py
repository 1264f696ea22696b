"""Drives a stock Firefox over WebDriver BiDi. Playwright can drive only its own patched build."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect


def wait_until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, "It did not happen."
        time.sleep(0.05)
    return found


@contextmanager
def running_firefox(program, folder):
    log_path = folder / "firefox.log"
    (folder / "user.js").write_text('user_pref("dom.serviceWorkers.enabled", false);')
    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    with log_path.open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            address = wait_until(lambda: re.search(r"listening on (ws://\S+)", log_path.read_text()))[1]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method, **params):
        sent = next(self.ids)
        self.socket.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=120))).get("id") != sent:
            entry = message["params"]
            if entry["level"] == "error" or entry["text"].startswith("An animation failed"):
                self.errors.append(entry["text"])
        if message["type"] == "error":
            raise RuntimeError(message["message"])
        return message["result"]


class Tab:
    """A visitor with cookies of their own, on a screen the size of a phone's."""

    def __init__(self, firefox, url, pointer):
        self.call, self.url, self.pointer = firefox.call, url, pointer
        self.user = self.call("browser.createUserContext")["userContext"]
        self.context = self.call("browsingContext.create", type="window", userContext=self.user)["context"]
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": 390, "height": 844})

    def close(self):
        self.call("browser.removeUserContext", userContext=self.user)

    def go(self, path):
        self.call("browsingContext.navigate", context=self.context, url=self.url + path, wait="complete")

    def evaluate(self, expression):
        reply = self.call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, expression):
        def attempt():
            try:
                return self.evaluate(expression)
            except RuntimeError:  # The page is being replaced.
                return None

        return wait_until(attempt)

    def expect(self, selector, words):
        self.wait_for(f"document.querySelector({selector!r})?.innerText.includes({words!r})")

    def centre_of(self, selector):
        """Once it is shown and takes input."""
        return self.wait_for(f"""(() => {{
            const one = document.querySelector({selector!r});
            if (!one?.checkVisibility() || one.ariaDisabled === "true") return null;
            one.scrollIntoView({{ block: "nearest" }});
            const {{ x, y, width, height }} = one.getBoundingClientRect();
            return {{ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }};
        }})()""")

    def _perform(self, *actions):
        source = {"type": "pointer", "id": self.pointer, "parameters": {"pointerType": self.pointer}}
        self.call("input.performActions", context=self.context, actions=[source | {"actions": actions}])

    def tap(self, selector, times=1):
        tap = [DOWN, UP, {"type": "pause", "duration": 120}]
        self._perform({"type": "pointerMove", **self.centre_of(selector)}, *(tap * times)[:-1])

    def drag(self, *squares):
        self.centre_of(f'[data-square="{squares[0]}"].movable')
        first, *rest = (self.centre_of(f'[data-square="{square}"]') for square in squares)
        moves = [{"type": "pointerMove", "duration": 50, **point} for point in rest]
        self._perform({"type": "pointerMove", **first}, DOWN, *moves, UP)

    def moves(self):
        return self.evaluate(
            "[...document.querySelectorAll('.move-list button')].map((one) => one.textContent)"
        )


DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}
