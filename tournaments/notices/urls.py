from django.urls import path

from tournaments.notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/<int:notice_id>/read/", views.read, name="read-notice"),
    path("notices/choices/", views.choose, name="notice-choices"),
    path("notices/mail/", views.mail_status, name="mail"),
    path("notices/stop/<str:key>/", views.stop_mail, name="stop-mail"),
]
