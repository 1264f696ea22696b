from django.urls import path

from games.desk.views import site

urlpatterns = [
    path("desk/site/", site.site, name="desk-site"),
]
