from django.urls import path

from tournaments.casual import views

urlpatterns = [
    path("games/new/", views.new_game, name="new-game"),
    path("games/withdraw/", views.withdraw, name="withdraw-invitation"),
    path("games/<int:invitation_id>/accept/", views.accept, name="accept"),
    path("games/<int:invitation_id>/decline/", views.decline, name="decline"),
    path("tables/<int:table_id>/rematch/", views.rematch, name="rematch"),
]
