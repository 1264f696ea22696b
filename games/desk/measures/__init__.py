"""What staff can do. Each measure returns the details that its undoing needs."""

from typing import Any

Details = dict[str, Any]
