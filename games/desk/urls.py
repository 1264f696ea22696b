from django.urls import path, re_path

from games.desk.views import case, queue, site, words

urlpatterns = [
    path("desk/", queue.queue, name="desk"),
    path("desk/log/", queue.log, name="desk-log"),
    re_path(r"^desk/log/(?P<action_id>[0-9]{1,15})/undo/$", case.undo, name="desk-undo"),
    path("desk/site/", site.site, name="desk-site"),
    path("desk/words/", words.words, name="desk-words"),
    path("desk/words/remove/", words.remove, name="desk-remove-word"),
    re_path(r"^desk/(?P<about>[a-z]+)/(?P<subject_id>[0-9A-Za-z]{1,15})/$", case.case, name="desk-case"),
]
