"""Runs a study page's search in the pool, behind those of live games."""

from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest

from accounts.identity.visitors import asker_of
from games.study.analysis.findings import Found
from games.workers import searches


def run(request: HttpRequest, search: Callable[[], Found], /) -> Found:
    """Blocks this request's own thread. `search` must not touch the database."""
    if not connection.in_atomic_block:
        connection.close()  # Or requests that wait for a search would hold every pooled connection.
    return searches.submit(search, searches.Urgency.STUDY, asker_of(request)).result()
