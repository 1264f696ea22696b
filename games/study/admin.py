from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.study.library import deletion
from games.study.library.forms import validate_name
from games.study.models import Collection


class CollectionForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        is_shown_anew = "name" in self.changed_data or (
            self["is_public"].data and not self.instance.is_public
        )
        if is_shown_anew and not self.errors:
            validate_name(self.cleaned_data["name"], by_staff=True)


@admin.register(Collection)
class CollectionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Staff can make a collection public, rename it or remove it."""

    form = CollectionForm
    list_display = ["name", "user", "game_count", "is_public", "changed_at"]
    list_filter = ["is_public"]
    list_select_related = ["user"]
    search_fields = ["=id", "name"]
    ordering = ["-changed_at"]
    fields = ["name", "is_public"]
    actions = ["remove"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Django's own page would list every game first, and leave the index behind."""
        return False

    def save_model(self, request: HttpRequest, obj: Collection, form: Any, change: bool) -> None:
        obj.save(update_fields=["name", "is_public"])

    @admin.action(description="Delete the selected collections at once", permissions=["change"])
    def remove(self, request: HttpRequest, chosen: QuerySet[Collection]) -> None:
        deletion.delete(chosen)
