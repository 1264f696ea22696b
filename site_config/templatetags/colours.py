from django import template

from accounts.preferences.colours import reword

register = template.Library()


@register.filter
def in_colours(text: object, books: object) -> str:
    """Takes the context's `book_colours`."""
    return reword(str(text), books)
