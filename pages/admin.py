from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import Truncator

from games.desk import cases
from pages.models import Message


@admin.register(Message)
class MessageAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For finding an old one, and for deleting. New ones are handled on the desk."""

    list_display = ["name", "received_at", "email", "beginning"]
    search_fields = ["name", "email", "message"]
    readonly_fields = ["name", "email", "message", "received_at"]
    ordering = ["-id"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def view_on_site(self, message: Message) -> str:
        return cases.of(message).get_absolute_url()

    def beginning(self, message: Message) -> str:
        # Truncator normalises all that it is given, which is slow for a long run of combining marks.
        return Truncator(message.message[:200]).chars(80)
