from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import lookalikes
from accounts.identity import emails, usernames
from accounts.models import User

admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class AddressAdmin(EmailAddressAdmin):
    """An address is changed on its account's page, which keeps the two in step."""

    readonly_fields = ["user", "email", "primary"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class NewPlayerForm(AdminUserCreationForm):  # type: ignore[type-arg]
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
        ("Status", {"fields": ["on_ladder", "is_active", "last_login", "date_joined"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[User], search_term: str) -> Any:
        return super().get_search_results(request, queryset, lookalikes.folded(search_term))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            emails.replace_address(obj, obj.email)
