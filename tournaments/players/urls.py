from allauth.account import views as accounts
from django.urls import path

from tournaments.players import views
from tournaments.players.accounts import SignUpView

# allauth finds its pages by these names. Those that need e-mail are left out.
urlpatterns = [
    path("sign-up/", SignUpView.as_view(), name="account_signup"),
    path("sign-in/", accounts.login, name="account_login"),
    path("sign-out/", accounts.logout, name="account_logout"),
    path("password/", accounts.password_change, name="account_change_password"),
    path("members/", views.members, name="members"),
    path("members/<int:player_id>/role/", views.change_role, name="change-role"),
]
