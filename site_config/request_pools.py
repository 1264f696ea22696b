"""The threads that run views. There are few, since each busy one competes with live games for the GIL.

Slow kinds of request have pools of their own, so that a crowd of them delays no other kind.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

from accounts.limits.throttle import Client
from accounts.preferences import languages

Returned = TypeVar("Returned")
Jobs = dict[Future[Any], Callable[[], Any]]


class FairPool:
    """Networks take turns, and so do the browsers within one."""

    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self._waiting: dict[str, dict[str, Jobs]] = {}
        self._lock = threading.RLock()

    def submit(self, client: Client, call: Callable[[], Returned]) -> Future[Returned]:
        """A call that is cancelled while it waits never runs. One that has begun runs to its end."""
        future: Future[Returned] = Future()
        with self._lock:
            browsers = self._waiting.setdefault(client.network, {})
            browsers.setdefault(client.browser, {})[future] = call
        future.add_done_callback(partial(self._forget, client))
        self._executor.submit(self._run_next)
        return future

    async def run(self, client: Client, call: Callable[[], Returned]) -> Returned:
        return await asyncio.wrap_future(self.submit(client, call))

    def _run_next(self) -> None:
        with self._lock:
            if not self._waiting:
                return
            network = _take_turn(self._waiting)
            browser = _take_turn(self._waiting[network])
            future, call = next(iter(self._waiting[network][browser].items()))
            self._forget(Client(browser, network), future)
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)

    def _forget(self, client: Client, future: Future[Any]) -> None:
        with self._lock:
            browsers = self._waiting.get(client.network, {})
            jobs = browsers.get(client.browser, {})
            if jobs.pop(future, None) and not jobs:
                del browsers[client.browser]
                if not browsers:
                    del self._waiting[client.network]


def _take_turn(queue: dict[str, Any]) -> str:
    """The first key, which goes to the back."""
    first = next(iter(queue))
    queue[first] = queue.pop(first)
    return first


PAGES = FairPool("pages", 4)
STATIC = FairPool("static", 1)
FORMS = FairPool("forms", 2)
# These hash a password or send mail.
ACCOUNTS = FairPool("accounts", 3)
# These wait for the search.
STUDY = FairPool("study", 4)
IMPORTS = FairPool("imports", 2)
# Each piece of a streamed response, and the pictures of links.
DOWNLOADS = FairPool("downloads", 1)


def pool_for(method: str, path: str) -> FairPool:
    if path.startswith(settings.STATIC_URL):
        return STATIC
    if path == "/picture.png":
        return DOWNLOADS
    if method != "POST":
        return PAGES
    path = languages.neutral(path)
    if path.startswith(("/accounts/", "/admin/", "/contact/", "/report/")) and not path.endswith("/logout/"):
        return ACCOUNTS
    with suppress(Resolver404):
        module = resolve(path).func.__module__
        if module.startswith("games.study.library.") and not module.endswith(".review_views"):
            return IMPORTS
        if module.startswith("games.study."):
            return STUDY
    return FORMS
