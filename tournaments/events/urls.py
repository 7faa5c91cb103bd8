from django.urls import path

from tournaments.events import views

urlpatterns = [
    path("tournaments/", views.tournaments, name="tournaments"),
    path("tournaments/new/", views.schedule, name="schedule"),
    path("tournaments/<int:tournament_id>/", views.tournament, name="tournament"),
    path("tournaments/<int:tournament_id>/join/", views.join, name="join"),
    path("tournaments/<int:tournament_id>/withdraw/", views.withdraw, name="withdraw"),
    path("tournaments/<int:tournament_id>/start/", views.start_now, name="start-now"),
    path("tournaments/<int:tournament_id>/cancel/", views.cancel, name="cancel"),
    path("matches/<int:match_id>/report/", views.report, name="report"),
    path("matches/<int:match_id>/dispute/", views.dispute, name="dispute"),
    path("matches/<int:match_id>/ruling/", views.ruling, name="ruling"),
]
