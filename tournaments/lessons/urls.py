from django.urls import path

from tournaments.lessons import views

urlpatterns = [
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    path("how-to-play/first-hand/", views.guided_hand, name="first-hand"),
]
