import logging
import re

# Django logs the path of a failed request, and some paths are keys.
_SECRETS = re.compile(r"(/reset/key/|/confirm-email/|/join/)[^/\s'\"]+|(://[^/\s:@]*:)[^\s@]+(?=@)")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(lambda found: f"{found[1] or found[2]}[hidden]", super().format(record))
