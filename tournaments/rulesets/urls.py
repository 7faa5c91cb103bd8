from django.urls import path

from tournaments.rulesets import views

urlpatterns = [
    path("rules/", views.index, name="rules"),
    path("rules/<slug:slug>/", views.posted_rules, name="theme"),
]
