from django.urls import path

from games.desk.views import site, words

urlpatterns = [
    path("desk/site/", site.site, name="desk-site"),
    path("desk/words/", words.words, name="desk-words"),
    path("desk/words/remove/", words.remove, name="desk-remove-word"),
]
