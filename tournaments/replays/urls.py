from django.urls import path

from tournaments.replays import views

urlpatterns = [
    path("my-matches/", views.my_matches, name="my-matches"),
    path("tables/<int:table_id>/sheet/", views.sheet, name="score-sheet"),
    path("tables/<int:table_id>/hands/<int:number>/", views.replay, name="replay"),
    path("tables/<int:table_id>/hands/<int:number>/record/", views.record, name="hand-record"),
]
