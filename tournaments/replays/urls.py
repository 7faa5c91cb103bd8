from django.urls import path

from tournaments.replays import views

urlpatterns = [
    path("tables/<int:table_id>/sheet/", views.sheet, name="score-sheet"),
    path("tables/<int:table_id>/hands/<int:number>/", views.replay, name="replay"),
    path("tables/<int:table_id>/hands/<int:number>/record/", views.record, name="hand-record"),
]
