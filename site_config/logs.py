import logging
import re

# Django logs the path of a failed request, and some paths are keys.
_SECRETS = re.compile(
    r"(/reset/key/|/confirm-email/|/join/|/recover/|/unsubscribe/)[^/\s'\"]+|(://[^/\s:@]*:)[^\s@]+(?=@)"
)
# This error's repr holds the whole text. From smtplib, that is a password with a letter outside ASCII.
_UNENCODED = re.compile(r"(?<=UnicodeEncodeError\()'.*")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _UNENCODED.sub("[hidden])", super().format(record))
        return _SECRETS.sub(lambda found: f"{found[1] or found[2]}[hidden]", text)
