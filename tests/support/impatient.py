"""`crownhead serve` with small limits, so that a test reaches them quickly."""

import os
import sys

import django
from django.core.management import call_command

COMMAND = (sys.executable, "-m", __name__)
CONNECTIONS = 40
CONNECTIONS_OF_AN_ADDRESS = 25

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "site_config.settings"
    django.setup()
    from site_config import admission
    from site_config.daphne_patches import backpressure, http

    admission.capacity = lambda: CONNECTIONS
    admission.MOST_CONNECTIONS_OF_AN_ADDRESS = CONNECTIONS_OF_AN_ADDRESS
    http.REQUEST_SECONDS, http.IMPORT_SECONDS = 2, 6
    backpressure.CATCH_UP_SECONDS = 8
    call_command("serve", *sys.argv[1:])
