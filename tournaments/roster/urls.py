from django.urls import path

from tournaments.roster import link_views, views

urlpatterns = [
    path("members/import/", views.upload, name="import-roster"),
    path("members/import/<int:draft_id>/", views.preview, name="preview-roster"),
    path("members/roster.csv", views.export, {"kind": "csv"}, name="roster-csv"),
    path("members/roster.xlsx", views.export, {"kind": "xlsx"}, name="roster-xlsx"),
    path("members/<int:player_id>/link/", link_views.member_link, name="member-link"),
    path("claim/<str:key>/", link_views.claim, name="claim"),
]
