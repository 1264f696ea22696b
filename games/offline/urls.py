from django.urls import path

from games.offline import views

urlpatterns = [
    # At the root, because a worker serves only the addresses under its own folder.
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("offline/", views.offline, name="offline"),
    path("offline/bundle/", views.whole_site, name="offline-bundle"),
    path("offline/visitor/", views.visitor, name="offline-visitor"),
]
