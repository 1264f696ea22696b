from django.urls import include, path

from accounts.identity import signup
from accounts.identity import views as identity
from accounts.notifications import views as notifications
from accounts.preferences import views as preferences
from accounts.profiles import views as profiles

urlpatterns = [
    path("accounts/", profiles.account, name="account"),
    path("accounts/mail/", notifications.choose_mail, name="choose-mail"),
    path("accounts/challenges/", preferences.choose_challengers, name="choose-challengers"),
    path("unsubscribe/<str:token>/", notifications.unsubscribe, name="unsubscribe"),
    path("colours/", preferences.choose_colours, name="colours"),
    path("accounts/delete/", identity.delete_account, name="delete-account"),
    path("accounts/signup/", signup.SignupView.as_view()),
    path("accounts/email/", identity.EmailView.as_view()),
    path("accounts/password/reset/", identity.PasswordResetView.as_view()),
    path("accounts/", include("allauth.account.urls")),
    path("players/<str:username>/", profiles.profile, name="profile"),
    path("players/<str:username>/block/", preferences.block, name="block"),
]
