from django.urls import path

from tournaments.conduct import log_views, views

_LINE, _SANCTION = "chat/<int:line_id>/", "conduct/sanctions/<int:sanction_id>/"

urlpatterns = [
    path("conduct/", views.conduct, name="conduct"),
    path("conduct/<int:player_id>/", views.member, name="member-conduct"),
    path(f"{_SANCTION}lift/", views.lift, name="lift-sanction"),
    path(f"{_SANCTION}read/", views.acknowledge, name="acknowledge-sanction"),
    path(f"{_LINE}report/", views.report_line, name="report-line"),
    path(f"{_LINE}remove/", views.remove_line, name="remove-line"),
    path(f"{_LINE}dismiss/", views.dismiss, name="dismiss-line"),
    path("audit-log/", log_views.audit_log, name="audit-log"),
]
