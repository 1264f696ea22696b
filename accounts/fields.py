"""The columns that hold other forms of a username."""

from typing import Any, ClassVar

from django.db import models

from accounts import lookalikes

# Accounts older than these columns may share a form. All but the first then have this after it, and their id.
TIE = "\n"


def starts_with(column: str, text: str) -> models.Q:
    """A range, because SQLite would not use an index for LIKE."""
    return models.Q(**{f"{column}__range": (text, f"{text}\U0010ffff")})


class UsernameForm(models.TextField):  # type: ignore[type-arg]
    """Fills itself whenever the row is written, by `bulk_create` too."""

    derive: ClassVar[Any]

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        wanted = self.derive(model_instance.username)
        if getattr(model_instance, self.attname).partition(TIE)[0] != wanted:
            setattr(model_instance, self.attname, wanted)
        return super().pre_save(model_instance, add)

    def db_parameters(self, connection: Any) -> Any:
        """`starts_with` needs the order of the characters' codes, which SQLite always uses."""
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}


class FoldedUsername(UsernameForm):
    derive = staticmethod(lookalikes.folded)


class UsernameSkeleton(UsernameForm):
    derive = staticmethod(lookalikes.skeleton)
