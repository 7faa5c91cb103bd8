from django.urls import path

from tournaments.calendars import views

urlpatterns = [
    path("calendars/", views.subscribe, name="subscribe"),
    path("calendars/replace/", views.replace, name="replace-feed"),
    path("calendars/<slug:key>/club.ics", views.feed, {"only_mine": False}, name="club-feed"),
    path("calendars/<slug:key>/mine.ics", views.feed, {"only_mine": True}, name="my-feed"),
    path("tournaments/<int:tournament_id>/event.ics", views.calendar_file, name="calendar-file"),
]
