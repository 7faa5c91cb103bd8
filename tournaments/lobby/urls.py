from django.urls import path

from tournaments.lobby import views

urlpatterns = [
    path("", views.home, name="home"),
    path("lobby/", views.lobby, name="lobby"),
    path("set-up/", views.set_up, name="set-up"),
    path("demo/<slug:role>/", views.enter_demo, name="enter-demo"),
]
