from django.urls import path, re_path

from games.correspondence import views
from games.views import challenge, export, find, game, home, join, leaderboard, my_games, people

GAME = r"^games/(?P<match_id>[0-9A-Za-z]{1,32})/"

urlpatterns = [
    path("", home.home, name="home"),
    path("games/new/", home.new_game, name="new-game"),
    path("games/new/preview/", home.preview, name="preview"),
    re_path(GAME + "$", game.game, name="game"),
    re_path(GAME + "answer/$", challenge.answer, name="answer-challenge"),
    re_path(GAME + "lines/$", views.lines, name="lines"),
    path("my-games/", my_games.my_games, name="my-games"),
    path("my-games/result/", my_games.unseen_result, name="unseen-result"),
    path("my-games/holiday/", views.holiday, name="holiday"),
    path("find/", find.find, name="find"),
    path("find/take/", find.take, name="take-seek"),
    path("find/accept/", find.accept, name="accept-seek"),
    path("find/stop/", find.stop, name="stop-seek"),
    path("players/", people.players, name="players"),
    path("watch/", people.watch, name="watch"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("accounts/export/", export.export, name="export"),
    path("join/", join.join, name="join"),
    path("join/<str:code>/", join.invitation, name="invitation"),
]
