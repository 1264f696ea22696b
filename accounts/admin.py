from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from accounts.models import User


@admin.register(User)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "date_joined", "on_ladder", "is_active", "is_staff"]
    list_filter = ["on_ladder", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "username",
                    "email",
                    "password",
                    "on_ladder",
                    "is_active",
                    "last_login",
                    "date_joined",
                ]
            },
        ),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
