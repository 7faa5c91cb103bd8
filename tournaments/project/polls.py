"""Whatever has a socket at /ws can also be polled at /poll."""

from django.urls import path

from tournaments.live.polling import poll
from tournaments.project.sockets import PAGES

urlpatterns = [
    path(route.replace("ws/", "poll/", 1), poll, {"page": page}, name=f"poll-{page.__name__}")
    for route, page in PAGES.items()
]
