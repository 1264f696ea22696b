from datetime import datetime

from django import template
from django.template.defaultfilters import date
from django.utils.html import format_html

register = template.Library()


@register.filter
def local_date(moment: datetime, shown: str = "day") -> str:
    """A `day` or a `month`. The page's script writes it again in the reader's time zone."""
    words = date(moment, "j M Y" if shown == "day" else "YEAR_MONTH_FORMAT")
    return format_html('<time datetime="{}" data-format="{}">{}</time>', date(moment, "c"), shown, words)
