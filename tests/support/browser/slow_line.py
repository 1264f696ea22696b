"""A line on which every reply is held back."""

from contextlib import contextmanager

from tests.support.browser.line import Line


@contextmanager
def slow_line(port, delay):
    """Gives the address to use in place of the server's."""
    with Line(port, delay) as line:
        yield line.url
