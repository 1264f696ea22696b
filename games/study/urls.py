from django.urls import path, re_path

from games.study.analysis import editor
from games.study.analysis import views as analysis
from games.study.course import views as course
from games.study.drills import views as drills
from games.study.library import downloads, imports
from games.study.practice import views as practice
from games.study.puzzles import views as puzzles
from games.study.review import views as review
from games.urls import GAME

_UPLOAD = r"^import/(?P<upload_id>[0-9A-Za-z]{1,32})/"

urlpatterns = [
    re_path(GAME + "review/$", review.review, name="review"),
    re_path(GAME + "review/(?P<ply>[1-9][0-9]{0,3})/$", review.key_moment, name="key-moment"),
    re_path(GAME + "pdn/$", downloads.one_game, name="game-pdn"),
    path("my-games/pdn/", downloads.own_games, name="own-pdn"),
    path("players/<str:username>/pdn/", downloads.players_games, name="player-pdn"),
    path("import/", imports.import_games, name="import"),
    re_path(_UPLOAD + "$", imports.upload, name="upload"),
    re_path(_UPLOAD + "progress/$", imports.progress, name="upload-progress"),
    re_path(_UPLOAD + "delete/$", imports.delete, name="delete-upload"),
    re_path(_UPLOAD + r"(?P<number>[0-9]{1,4})/$", review.imported_game, name="imported-game"),
    path("analysis/", analysis.analysis, name="analysis"),
    path("analysis/position/", analysis.position, name="position"),
    path("editor/", editor.editor, name="editor"),
    path("learn/", course.index, name="learn"),
    path("learn/<slug:slug>/", course.lesson, name="lesson"),
    path("practice/", practice.index, name="practice"),
    re_path(r"^practice/(?P<mistake_id>[0-9]{1,15})/$", practice.mistake, name="practice-mistake"),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/next/", puzzles.next_puzzle, name="next-puzzle"),
    path("puzzles/<slug:puzzle_id>/", puzzles.puzzle, name="puzzle"),
    path("drills/", drills.index, name="drills"),
    path("drills/<slug:slug>/", drills.drill, name="drill"),
]
