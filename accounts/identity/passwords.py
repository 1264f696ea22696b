"""Django's checks of a new password, in the site's own words. Its own are missing in some languages."""

from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return _("That password is too short. Use at least 8 characters.")


class CommonPasswordValidator(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("That password is too common. Choose one that is harder to guess.")
