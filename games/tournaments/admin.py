from django.contrib import admin

from games.admin import ReadOnly
from games.tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """For finding one. Staff manage it on its own page, under View on site."""

    list_display = ["name", "organiser", "status", "round", "is_listed", "created_at"]
    list_filter = ["status", "is_listed"]
    list_select_related = ["organiser"]
    search_fields = ["=id", "=code", "name", "=organiser__username"]
    ordering = ["-created_at"]
