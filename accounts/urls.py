from django.urls import include, path

from accounts import views
from accounts.identity import signup
from accounts.preferences import views as preferences

urlpatterns = [
    path("accounts/", preferences.account, name="account"),
    path("accounts/mail/", preferences.choose_mail, name="choose-mail"),
    path("accounts/challenges/", preferences.choose_challengers, name="choose-challengers"),
    path("unsubscribe/<str:token>/", preferences.unsubscribe, name="unsubscribe"),
    path("colours/", preferences.choose_colours, name="colours"),
    path("accounts/delete/", views.delete_account, name="delete-account"),
    path("accounts/signup/", signup.SignupView.as_view()),
    path("accounts/email/", views.EmailView.as_view()),
    path("accounts/password/reset/", views.PasswordResetView.as_view()),
    path("accounts/", include("allauth.account.urls")),
    path("players/<str:username>/", views.profile, name="profile"),
    path("players/<str:username>/block/", preferences.block, name="block"),
]
