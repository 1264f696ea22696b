from django.contrib.auth.decorators import login_required
from django.urls import include, path
from django.views.generic import TemplateView

from accounts import views

urlpatterns = [
    path(
        "accounts/",
        login_required(TemplateView.as_view(template_name="accounts/settings.html")),
        name="account",
    ),
    path("accounts/delete/", views.delete_account, name="delete-account"),
    path("accounts/signup/", views.SignupView.as_view()),
    path("accounts/email/", views.EmailView.as_view()),
    path("accounts/password/reset/", views.PasswordResetView.as_view()),
    path("accounts/", include("allauth.account.urls")),
    path("players/<str:username>/", views.profile, name="profile"),
]
