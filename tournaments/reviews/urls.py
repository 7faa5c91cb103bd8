from django.urls import path

from tournaments.events.results import answers
from tournaments.reviews import views

_CASE, _EVENT = "reviews/<int:case_id>/", "reviews/tournaments/<int:tournament_id>/"

urlpatterns = [
    path("reviews/", views.queue, name="reviews"),
    path("reviews/matches/<int:match_id>/", views.latest_case, name="latest-case"),
    path("matches/<int:match_id>/ruling/", views.latest_case, name="ruling"),
    path(_CASE, views.case, name="case"),
    path(f"{_CASE}accept/", views.answer, {"act": answers.accept}, name="accept-ruling"),
    path(f"{_CASE}withdraw/", views.answer, {"act": answers.withdraw}, name="withdraw-appeal"),
    path(f"{_CASE}appeal/", views.appeal, name="appeal"),
    path(f"{_CASE}statement/", views.state, name="statement"),
    path(f"{_CASE}screenshots/<int:screenshot_id>/", views.screenshot, name="screenshot"),
    path(f"{_CASE}rule/", views.rule, name="rule"),
    path(f"{_CASE}preview/<slug:key>/", views.preview, name="preview"),
    path(_EVENT, views.review_bracket, name="review-bracket"),
    path(f"{_EVENT}certify/", views.certify, name="certify"),
    path(f"{_EVENT}reopen/", views.reopen, name="reopen"),
]
