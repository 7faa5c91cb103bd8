from django.urls import path

from tournaments.tables.pages import views

urlpatterns = [
    path("tables/<int:table_id>/", views.table, name="table"),
    path("tables/<int:table_id>/sit/", views.sit_down, name="sit-down"),
]
