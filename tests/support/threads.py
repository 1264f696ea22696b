import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.errors import RefusedError


def at_once(*calls):
    """Run each call on its own thread and connection. A refusal comes back as its code."""
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        try:
            return call()
        except RefusedError as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
