from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from games import wording
from games.engine import Side
from games.models import Invitation, Match, Seat


class ReadOnly:
    """An edit here would pass by the referee and the ratings."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["side", "user", "ai_level", "rating", "rating_change", "unrated_because", "present"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["id", "players", "status", "winner", "reason", "ruleset", "rated", "created_at"]
    list_filter = ["status", "kind", "rated"]
    search_fields = ["id"]
    search_help_text = "A game’s id or link, a username, or a six-digit code."
    ordering = ["-created_at"]
    show_full_result_count = False
    exclude = ["seen", "offers_made", "clock_history", "conditionals"]
    inlines = [SeatInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (term := search_term.strip().split("/games/")[-1].split("/")[0]):
            return queryset, False
        by_player = Seat.objects.filter(user__in=User.named(term)).values("match_id")
        by_code = Invitation.objects.filter(code=term.replace(" ", "")).values("match_id")
        return queryset.filter(Q(id=term) | Q(id__in=by_player) | Q(id__in=by_code)), False

    def players(self, match: Match) -> str:
        return " – ".join(wording.name(match, side) for side in Side)
