from django.urls import include, path

from accounts.following.views import follow
from accounts.identity import staff
from accounts.identity import views as identity
from accounts.notifications.views import push
from accounts.profiles import settings_views
from accounts.profiles import views as profiles
from accounts.profiles.language_views import choose_language

urlpatterns = [
    path("accounts/", settings_views.account, name="account"),
    path("accounts/mail/", settings_views.choose_mail, name="choose-mail"),
    path("accounts/challenges/", settings_views.choose_challengers, name="choose-challengers"),
    path("accounts/presence/", settings_views.choose_presence, name="choose-presence"),
    path("push/", push, name="push"),
    path("unsubscribe/<str:token>/", settings_views.unsubscribe, name="unsubscribe"),
    path("colours/", settings_views.choose_colours, name="colours"),
    path("language/", choose_language, name="choose-language"),
    path("blocked/", settings_views.blocked, name="blocked"),
    path("accounts/name/", identity.choose_name, name="choose-name"),
    path("accounts/refund/", settings_views.acknowledge_refund, name="acknowledge-refund"),
    path("accounts/delete/", identity.delete_account, name="delete-account"),
    path("accounts/signup/", identity.SignupView.as_view()),
    path("accounts/email/", identity.EmailView.as_view()),
    path("accounts/password/reset/", identity.PasswordResetView.as_view()),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/2fa/totp/activate/", staff.activate_second_factor),
    path("accounts/2fa/", include("allauth.mfa.urls")),
    path("players/<str:username>/", profiles.profile, name="profile"),
    path("players/<str:username>/follow/", follow, name="follow"),
]
