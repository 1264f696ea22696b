"""The settings that DATABASE_URL and REDIS_URL decide."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from accounts.limits import redis_fallback


def sqlite(path: Path) -> dict[str, Any]:
    options = {
        "init_command": "PRAGMA journal_mode=WAL",
        "timeout": 15,
        # A transaction that starts as a reader fails at once if it must wait to write.
        "transaction_mode": "IMMEDIATE",
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}


def postgresql(config: dict[str, Any]) -> dict[str, Any]:
    _require_extra("DATABASE_URL", "psycopg_pool")
    if not config["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL must end with the database's name, as in postgresql://host/crownhead."
        )
    # A short `reconnect_timeout` keeps the pool from backing off for minutes after an outage.
    pool = {"min_size": 1, "max_size": 13, "timeout": 8, "reconnect_timeout": 3}
    patience = {"connect_timeout": 5, "tcp_user_timeout": 10_000}
    return config | {
        "OPTIONS": patience | config.get("OPTIONS", {}) | {"pool": pool},
        "CONN_HEALTH_CHECKS": True,
    }


def channel_layers(redis: str) -> dict[str, Any]:
    if not redis:
        return {}
    _require_extra("REDIS_URL", "channels_redis")
    # The other Redis layer drops bursts, and closes idle connections.
    return {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [redis]}}
    }


def caches(redis: str) -> dict[str, Any]:
    """`default` holds allauth's rate limits, which Django's usual 300 entries would let anyone flush."""
    local = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
    shared = {
        "BACKEND": "site_config.cache.SharedCache",
        "LOCATION": [redis],  # Django would split a string at any comma in the password.
        "OPTIONS": redis_fallback.CLIENT_OPTIONS,
    }
    replies = local | {"LOCATION": "replies", "OPTIONS": {"MAX_ENTRIES": 10_000}}
    return {"default": shared if redis else local, "replies": shared if redis else replies, "local": local}


def _require_extra(name: str, module: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(
            f'{name} needs more packages. In the checkout, run: pip install ".[scale]"'
        )
