from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from pages.models import Message


@admin.register(Message)
class MessageAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # Handled comes first, where no long name or message can push it out of view.
    list_display = ["handled", "name", "received_at", "email", "beginning"]
    list_display_links = ["name"]
    list_filter = ["handled"]
    search_fields = ["name", "email", "message"]
    readonly_fields = ["name", "email", "message", "received_at"]
    actions = ["mark_handled"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def beginning(self, message: Message) -> str:
        # Truncator normalises all that it is given, which is slow for a long run of combining marks.
        return Truncator(message.message[:200]).chars(80)

    @admin.action(description="Mark the selected messages as handled", permissions=["change"])
    def mark_handled(self, request: HttpRequest, messages: QuerySet[Message]) -> None:
        messages.update(handled=True)
