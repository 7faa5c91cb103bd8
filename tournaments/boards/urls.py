from django.urls import path

from tournaments.boards import views

_BOARD = "boards/<int:tournament_id>/"

urlpatterns = [
    path(_BOARD, views.public, name="public"),
    path(f"{_BOARD}embed/", views.embed, name="embed"),
    path(f"{_BOARD}projector/", views.projector, name="projector"),
    path(f"{_BOARD}pairings/", views.pairings, name="print-pairings"),
    path(f"{_BOARD}bracket/", views.bracket, name="print-bracket"),
    path(f"{_BOARD}standings/", views.standings, name="print-standings"),
    path(f"{_BOARD}slips/", views.slips, name="print-slips"),
    path("tournaments/<int:tournament_id>/share/", views.share, name="share"),
]
