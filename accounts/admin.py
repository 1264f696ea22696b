from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import lookalikes
from accounts.identity import emails, usernames
from accounts.models import User
from accounts.notifications import mail
from accounts.signals import username_changed

# Each would be a section of its own, and the second would show its secret.
admin.site.unregister([EmailAddress, Authenticator])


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
    list_filter = ["on_ladder", "is_bot", "is_active", "is_staff"]
    search_fields = ["folded_name__contains", "email"]
    readonly_fields = ["address_is_confirmed", "has_second_factor", "last_login", "date_joined"]
    actions = ["confirm_addresses", "remove_second_factor"]
    fieldsets = [
        (None, {"fields": ["username", "email", "address_is_confirmed", "password", "has_second_factor"]}),
        (
            "Status",
            {
                "fields": ["on_ladder", "is_active", "last_login", "date_joined"],
                "description": "Prefer the desk for these. It keeps a log, and its ban also ends games.",
            },
        ),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    @admin.display(boolean=True)
    def address_is_confirmed(self, user: User) -> bool:
        return bool(mail.confirmed_address(user))

    @admin.display(boolean=True)
    def has_second_factor(self, user: User) -> bool:
        return bool(is_mfa_enabled(user))

    @admin.action(description="Confirm the selected players’ email addresses", permissions=["change"])
    def confirm_addresses(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = EmailAddress.objects.filter(user__in=users).update(verified=True)
        self.message_user(request, f"Addresses confirmed: {count}.")

    @admin.action(description="Switch off the selected players’ second factor", permissions=["change"])
    def remove_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        Authenticator.objects.filter(user__in=users).delete()
        self.message_user(request, "Their passwords alone now sign them in.")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[User], search_term: str) -> Any:
        return super().get_search_results(request, queryset, lookalikes.folded(search_term))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            emails.replace_address(obj, obj.email)
        if change and "username" in form.changed_data:
            username_changed.send(User, user=obj, former=form.initial["username"])
