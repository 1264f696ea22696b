"""The site's settings for a server at which many sign up: a real hash takes a third of a second."""

from django.conf import global_settings

from site_config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *global_settings.PASSWORD_HASHERS]
