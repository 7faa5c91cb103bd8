"""What staff do to the news and the house rules. Each change takes its turn on the club's row."""

from django.db import transaction

from gin import Refusal
from tournaments.audit import log
from tournaments.club import clock
from tournaments.club.models import Club
from tournaments.noticeboard.models import HouseRules, Post
from tournaments.players.models import Player

MOST_PINNED = 3


@transaction.atomic
def post(staff: Player, title: str, text: str) -> Post:
    Club.lock()
    if Post.objects.order_by("-pk").values_list("title", "text").first() == (title, text):
        raise Refusal("That has been posted already.")
    made = Post.objects.create(author=staff, title=title, text=text)
    log.record(staff, "posted-news", made, title, before="Not posted", after=_in_full(made))
    return made


@transaction.atomic
def edit(post_id: int, staff: Player, title: str, text: str) -> None:
    news = _locked(post_id)
    if (news.title, news.text) != (title, text):
        before = _in_full(news)
        news.title, news.text, news.edited_at = title, text, clock.wall()
        news.save()
        log.record(staff, "edited-news", news, title, before=before, after=_in_full(news))


@transaction.atomic
def pin(post_id: int, staff: Player, is_pinned: bool) -> None:
    news = _locked(post_id)
    if news.is_pinned == is_pinned:
        return
    if is_pinned and Post.objects.filter(is_pinned=True).count() >= MOST_PINNED:
        raise Refusal(f"Only {MOST_PINNED} can be pinned, so that fresh news shows. Unpin one.")
    news.is_pinned = is_pinned
    news.save()
    before, after = log.difference({"pinned": not is_pinned}, {"pinned": is_pinned})
    verb = "pinned-news" if is_pinned else "unpinned-news"
    log.record(staff, verb, news, news.title, before=before, after=after)


@transaction.atomic
def remove(post_id: int, staff: Player) -> None:
    news = _locked(post_id)
    log.record(staff, "removed-news", news, news.title, before=_in_full(news), after="Removed")
    news.delete()


@transaction.atomic
def set_house_rules(admin: Player, text: str) -> None:
    Club.lock()
    rules = HouseRules.objects.first() or HouseRules()
    if rules.text != text:
        before = rules.text or "None"
        rules.text, rules.edited_at = text, clock.wall()
        rules.save()
        log.record(admin, "edited-house-rules", rules, before=before, after=text or "None")


def _locked(post_id: int) -> Post:
    Club.lock()
    news = Post.objects.filter(pk=post_id).first()
    if news is None:
        raise Refusal("That news has just been removed.")
    return news


def _in_full(news: Post) -> str:
    return f"{news.title}: {news.text}"
