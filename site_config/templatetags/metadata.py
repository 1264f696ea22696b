from django import template
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_block_tag
def capture(content: str) -> str:
    """With `as`, it keeps a block's text. A block may stand only once, and a title is needed twice."""
    return mark_safe(content.strip())
