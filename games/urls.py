from django.urls import path, re_path

from games.views import export, find, game, home, join, leaderboard

urlpatterns = [
    path("", home.home, name="home"),
    path("games/new/", home.new_game, name="new-game"),
    path("games/new/preview/", home.preview, name="preview"),
    re_path(r"^games/(?P<match_id>[0-9A-Za-z]{1,32})/$", game.game, name="game"),
    path("find/", find.find, name="find"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("accounts/export/", export.export, name="export"),
    path("join/", join.join, name="join"),
    path("join/<str:code>/", join.invitation, name="invitation"),
]
