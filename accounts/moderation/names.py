"""Whether a name or a title may be shown to strangers."""

import re

from django.db import models
from django.utils.translation import gettext_lazy as _


class Fault(models.TextChoices):
    ADDRESS = "address", _("That looks like a web address, and names cannot have one. Please choose another.")


def fault_in(text: str) -> Fault | None:
    return Fault.ADDRESS if re.search(r"://|www\.|\.(com|net|org)\b", text.lower()) else None
