from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from accounts.models import User


class Command(createsuperuser.Command):
    """The owner may take any free name, such as "admin". Django's own check sees only the exact spelling."""

    def _validate_username(self, username: str, *args: Any) -> Any:
        if other := User.looking_like(username).first():
            return f"Error: That username is taken, or looks like one that is: {other.username}."
        return super()._validate_username(username, *args)  # type: ignore[misc]
