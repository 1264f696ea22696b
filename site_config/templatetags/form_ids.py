"""Adds a form id to Django's own `{% csrf_token %}`, so that allauth's and the admin's forms have one too."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from site_config.resubmission import FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    if getattr(context.get("request"), "is_cached_copy", False):
        # site.js fills both in.
        return format_html(
            '<input type="hidden" name="csrfmiddlewaretoken">'
            '<input type="hidden" name="{}" autocomplete="off">',
            FIELD,
        )
    return format_html(
        '{}<input type="hidden" name="{}" value="{}" autocomplete="off">',
        CsrfTokenNode().render(context),
        FIELD,
        secrets.token_urlsafe(12),
    )
