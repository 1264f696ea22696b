from django.http import Http404


class RefusedError(Exception):
    """Something a visitor asked for that cannot be done. `code` is for programs, the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class NotFoundYet(Http404):
    """A job is about to make the page. The server holds a GET for it, and tries again."""
