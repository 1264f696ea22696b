"""A player whose browser allows service workers, keeps its profile when closed, and can lose its line."""

from tests.support.browser.player import Player


class Phone(Player):
    def __init__(self, launch, line):
        """`launch` opens the browser on the same profile each time."""
        self.launch, self.line = launch, line
        self.in_aeroplane_mode = False
        super().__init__(self._open(), touch=True)

    def _open(self):
        context = self.launch()
        context.set_offline(self.in_aeroplane_mode)
        return context.pages[0]

    def install(self, address="/"):
        """One visit, until the device holds the site and its puzzles, and so has nothing left to fetch."""
        self.page.goto(address)
        # The first visitor waits for the server to make the bundle.
        is_active = "() => navigator.serviceWorker.controller?.state === 'activated'"
        self.page.wait_for_function(is_active, timeout=120_000)
        self.page.wait_for_function("() => localStorage['puzzle-pack-asked']")
        return self

    def go_offline(self, offline=True):
        """Aeroplane mode. For a line that fails while the browser believes in it, use `line` alone."""
        self.in_aeroplane_mode = offline
        (self.line.cut if offline else self.line.restore)()
        self.page.context.set_offline(offline)

    def go_online(self):
        self.go_offline(False)

    def reopen(self, address="/"):
        """Closes the whole browser, and starts it again. `page` is then a new one."""
        self.page.context.close()
        errors, forgiven = self.errors, self.forgiven
        vars(self).pop("_devtools", None)
        super().__init__(self._open(), touch=True)
        self.errors, self.forgiven = errors, forgiven
        self.page.goto(address)
