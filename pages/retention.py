"""The privacy page's paragraph on backups, which depends on the site's database."""

from django.db import connection
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.upkeep.backups.stored import KEPT_DAYS


def paragraph() -> str:
    if connection.vendor == "sqlite":
        words = _(
            "The site backs up its database every day. What has been deleted stays in those backups for up "
            "to {days} days. It stays longer only while the site is switched off or cannot make a newer "
            "backup, or if the site’s owner keeps copies of their own."
        ).format(days=KEPT_DAYS)
    else:
        words = _(
            "This site makes no backups by itself. If its owner makes them, what has been deleted stays in "
            "them for as long as the owner keeps them. You can ask how long that is."
        )
    return format_html("<p>{}</p>", words)
