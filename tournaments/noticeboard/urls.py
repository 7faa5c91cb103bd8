from django.urls import path

from tournaments.noticeboard import views

_POST = "news/<int:post_id>/"

urlpatterns = [
    path("news/", views.news, name="news"),
    path("news/new/", views.write, name="post-news"),
    path(f"{_POST}edit/", views.write, name="edit-news"),
    path(f"{_POST}pin/", views.pin, {"is_pinned": True}, name="pin-news"),
    path(f"{_POST}unpin/", views.pin, {"is_pinned": False}, name="unpin-news"),
    path(f"{_POST}remove/", views.remove, name="remove-news"),
    path("house-rules/", views.house_rules, name="house-rules"),
    path("house-rules/edit/", views.edit_house_rules, name="edit-house-rules"),
]
