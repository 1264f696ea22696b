from django.urls import path

from games.bots import views

urlpatterns = [
    path("bots/", views.bots, name="bots"),
    path("accounts/bot/", views.account, name="bot-account"),
]
