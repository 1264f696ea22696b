"""The site's own settings, in a throwaway data folder."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

for name in list(os.environ):
    if name.startswith(("CROWNHEAD_", "DATABASE_URL", "REDIS_URL")):
        del os.environ[name]
# The PostgreSQL pass names its throwaway database here.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["CROWNHEAD_DATA_DIR"] = tempfile.mkdtemp(prefix="crownhead-tests-")
atexit.register(shutil.rmtree, os.environ["CROWNHEAD_DATA_DIR"], ignore_errors=True)
# Compiled kernels outlive the run, and are shared with the servers that it starts.
_KEPT = Path(sys.prefix) if os.access(sys.prefix, os.W_OK) else Path(os.environ["CROWNHEAD_DATA_DIR"])
os.environ.setdefault("NUMBA_CACHE_DIR", str(_KEPT / "test-kernels"))

from site_config.settings import *  # noqa: E402, F403
from site_config.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

# A file, because the sockets' database thread must see what a test wrote.
if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
