from django.urls import path, re_path

from games.study.analysis import editor
from games.study.analysis import views as analysis
from games.study.analysis.review import views as review
from games.study.learn.course import views as course
from games.study.learn.drills import views as drills
from games.study.learn.practice import moments
from games.study.learn.practice import views as practice
from games.study.learn.problems import views as problems
from games.study.learn.puzzles import views as puzzles
from games.study.library import collection_views, downloads, game_views, imports, review_views
from games.study.library.explorer import views as explorer
from games.study.library.lookups import unless_barred
from games.urls import GAME

_COLLECTION = r"^import/(?P<collection_id>[0-9A-Za-z]{1,32})/"
_IMPORTED = _COLLECTION + r"(?P<number>[0-9]{1,5})/"
_FILE = _COLLECTION + r"files/(?P<file_id>[0-9]{1,15})/"

urlpatterns = [
    re_path(GAME + "review/$", moments.review, name="review"),
    re_path(GAME + "review/(?P<ply>[1-9][0-9]{0,3})/$", moments.key_moment, name="key-moment"),
    re_path(GAME + "review/pdn/$", review.annotated, name="review-pdn"),
    re_path(GAME + "pdn/$", downloads.one_game, name="game-pdn"),
    path("my-games/pdn/", downloads.own_games, name="own-pdn"),
    path("players/<str:username>/pdn/", downloads.players_games, name="player-pdn"),
    path("library/", collection_views.library, name="library"),
    path("library/save/", game_views.save, name="save-game"),
    path("library/pdn/", game_views.as_pdn, name="board-pdn"),
    path("import/", imports.import_games, name="import"),
    re_path(_COLLECTION + "$", unless_barred(collection_views.collection), name="collection"),
    re_path(_COLLECTION + "progress/$", unless_barred(collection_views.progress), name="import-progress"),
    re_path(_COLLECTION + "rename/$", collection_views.rename, name="rename-collection"),
    re_path(_COLLECTION + "delete/$", collection_views.delete, name="delete-collection"),
    re_path(_COLLECTION + "public/$", collection_views.publish, name="publish-collection"),
    re_path(_COLLECTION + "pdn/$", unless_barred(downloads.collection), name="collection-pdn"),
    re_path(_FILE + "pdn/$", downloads.original, name="imported-file"),
    re_path(_FILE + "read/$", imports.read_again, name="read-file-again"),
    re_path(_COLLECTION + "exercises/$", unless_barred(problems.first_unsolved), name="problems"),
    re_path(_IMPORTED + "$", unless_barred(review_views.game), name="imported-game"),
    re_path(_IMPORTED + "pdn/$", unless_barred(downloads.imported_game), name="imported-pdn"),
    re_path(_IMPORTED + "review/pdn/$", unless_barred(review_views.annotated), name="imported-review-pdn"),
    re_path(_IMPORTED + "save/$", game_views.change, name="change-game"),
    re_path(_IMPORTED + "details/$", game_views.details, name="game-details"),
    re_path(_IMPORTED + "delete/$", game_views.delete, name="delete-game"),
    re_path(_IMPORTED + "exercise/$", unless_barred(problems.problem), name="problem"),
    path("analysis/explorer/", explorer.explore, name="explorer"),
    path("editor/fen/", editor.check_fen, name="check-fen"),
    path("analysis/", analysis.analysis, name="analysis"),
    path("analysis/position/", analysis.position, name="position"),
    path("analysis/pasted/", analysis.pasted_moves, name="pasted-moves"),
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
