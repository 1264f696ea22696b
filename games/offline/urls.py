from django.urls import path

from games.offline import views
from games.offline.learning import views as learning
from games.offline.matches import views as matches

urlpatterns = [
    path("offline/", views.offline, name="offline"),
    path("offline/bundle/", views.whole_site, name="offline-bundle"),
    path("offline/visitor/", views.visitor, name="offline-visitor"),
    path("offline/game/", matches.stand_in, name="offline-game"),
    path("offline/games/", matches.take, name="offline-games"),
    path("offline/course/", learning.all_courses, name="offline-course"),
    path("offline/lesson/", learning.all_lessons, name="offline-lesson"),
    path("offline/puzzle/", learning.any_puzzle, name="offline-puzzle"),
    path("offline/learning/", learning.exchange, name="offline-learning"),
]
