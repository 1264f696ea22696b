from typing import Any

from django import forms


class LongTextField(forms.CharField):
    """For a visitor's own words, of several lines."""

    def to_python(self, value: Any) -> str | None:
        # A browser counts a line break as one character, and sends it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """No `maxlength`: the browser would cut a long paste short without a word."""
        return {}
