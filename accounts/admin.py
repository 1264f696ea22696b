from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import lookalikes
from accounts.identity import emails, usernames
from accounts.models import User
from accounts.signals import username_changed

# Each would be a section of its own, and the second would show its secret.
admin.site.unregister([EmailAddress, Authenticator])


class AddressInline(admin.TabularInline):  # type: ignore[type-arg]
    """The address itself is changed in the account's own field, which keeps the two in step."""

    model = EmailAddress
    fields = ["email", "verified"]
    readonly_fields = ["email"]
    can_delete = False
    max_num = 0


class SecondFactorInline(admin.TabularInline):  # type: ignore[type-arg]
    """Deleting these lets in a colleague who has lost their phone."""

    model = Authenticator
    verbose_name_plural = "second factor"
    fields = ["type", "created_at", "last_used_at"]
    readonly_fields = ["type", "created_at", "last_used_at"]
    max_num = 0


class NewPlayerForm(AdminUserCreationForm):
    def clean_username(self) -> str:
        return usernames.validate(self.cleaned_data["username"])


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return usernames.validate(name, self.instance) if "username" in self.changed_data else name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if "email" in self.changed_data:
            emails.validate_unused(email, self.instance)
        return email


@admin.register(User)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    add_form = NewPlayerForm
    list_display = ["username", "email", "date_joined", "on_ladder", "is_active", "is_staff"]
    list_filter = ["on_ladder", "is_active", "is_staff"]
    search_fields = ["folded_name", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password"]}),
        (
            "Status",
            {
                "fields": ["on_ladder", "is_active", "last_login", "date_joined"],
                "description": "Prefer the desk for these. It keeps a log, and its ban also ends games.",
            },
        ),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_inlines(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        """Only those that the account has."""
        inlines = (AddressInline, SecondFactorInline) if obj else ()
        return [inline for inline in inlines if inline.model.objects.filter(user=obj).exists()]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[User], search_term: str) -> Any:
        return super().get_search_results(request, queryset, lookalikes.folded(search_term))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "email" in form.changed_data:
            emails.replace_address(form.instance, form.instance.email)
        if change and "username" in form.changed_data:
            username_changed.send(User, user=form.instance, former=form.initial["username"])
