from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def recovery_script(context: template.Context) -> str:
    """`static/js/recovery.js`, inline. An error page has no request."""
    method = getattr(context.get("request"), "method", "")
    return format_html('<script data-method="{}">{}</script>', method, mark_safe(settings.RECOVERY_SCRIPT))
