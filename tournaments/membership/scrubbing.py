"""Takes a member's screen names out of stored text, once they have their neutral one."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Q, QuerySet

from tournaments.chat.models import Line
from tournaments.events.models import Match, Result, Tournament
from tournaments.noticeboard.models import Post
from tournaments.notices.models import Notice
from tournaments.players.models import FormerName, Player
from tournaments.players.names import key_of
from tournaments.reviews.models import LIVE, Case, Ruling, Screenshot, Statement
from tournaments.rulesets import catalogue
from tournaments.standings.models import Challenge
from tournaments.tables.models import Note, Table


def scrub(player: Player) -> None:
    for former in player.former_names.exclude(name=""):
        replace = _replacer(former.name, player)
        for rows, fields in _texts(player, former):
            for field in fields:
                _rewrite(rows, field, former.name, replace)
        _rewrite_buttons(_lines(former), replace)
    # A picture cannot be rewritten. One that a ruling still waits for is evidence, and stays.
    sent = Screenshot.objects.filter(statement__author=player)
    sent.exclude(statement__case__state__in=LIVE).delete()


def _texts(player: Player, former: FormerName) -> Iterator[tuple[QuerySet[Any], list[str]]]:
    """Only where the name can have meant them, since it may be a word or someone else's too."""
    yield _lines(former), ["heading", "text"]
    yield _meanwhile(Notice.objects.all(), former), ["title", "text"]
    yield _news(former), ["title", "text"]
    yield Challenge.objects.of(player), ["ruled_because"]

    entered = player.entries.values("tournament")
    events = Tournament.objects.filter(Q(pk__in=entered) | Q(director=player))
    yield events, ["announcement", "cancelled_because"]

    ruled = Ruling.objects.filter(by=player).values("case__match")
    decided = Result.objects.filter(said_by=player).values("match")
    matches = Match.objects.filter(
        Q(stage__tournament__in=events) | Q(pk__in=ruled) | Q(pk__in=decided)
    )
    yield matches, ["note_for_td"]
    yield Result.objects.filter(match__in=matches), ["reason"]
    yield Case.objects.filter(match__in=matches), ["summary"]
    yield Statement.objects.filter(case__match__in=matches), ["text"]
    yield Ruling.objects.filter(case__match__in=matches), ["effect", "reason"]

    tables = Table.objects.filter(
        Q(pk__in=player.seats.values("table")) | Q(pk__in=matches.values("table"))
    )
    # The one change that a timeline ever takes, so it goes round the manager that forbids any.
    yield Note._base_manager.filter(table__in=tables), ["text"]


def _lines(former: FormerName) -> QuerySet[Line]:
    return _meanwhile(Line.objects.all(), former)


def _news(former: FormerName) -> QuerySet[Post]:
    posts = Post.objects.filter(posted_at__lte=former.until)
    if former.since is None:
        return posts
    return posts.filter(Q(posted_at__gte=former.since) | Q(edited_at__gte=former.since))


def _meanwhile(rows: QuerySet[Any], former: FormerName) -> QuerySet[Any]:
    rows = rows.filter(at__lte=former.until)
    return rows.filter(at__gte=former.since) if former.since else rows


def _replacer(name: str, player: Player) -> Callable[[str], str]:
    """Whole words only, and not inside a longer name: Mae West stays when Mae leaves."""
    others = Player.objects.filter(name_key__contains=key_of(name)).exclude(pk=player.pk)
    longer = {
        *others.values_list("name", flat=True),
        *Tournament.objects.filter(name__icontains=name).values_list("name", flat=True),
        *(theme.name for theme in catalogue.ever_offered().values()),
        player.name,
    }
    whole = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    spared = [each for each in longer if len(each) > len(name) and whole.search(each)]
    choices = "".join(f"{re.escape(each)}|" for each in sorted(spared, key=len, reverse=True))
    pattern = re.compile(rf"(?<!\w)(?:{choices}({re.escape(name)}))(?!\w)", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: player.name if found[1] else found[0], text)


def _rewrite(rows: QuerySet[Any], field: str, name: str, replace: Callable[[str], str]) -> None:
    # SQLite folds the case of ASCII letters only, so the usual spellings are each asked for.
    spellings = {name, name.lower(), name.upper(), name.title()}
    mentions = Q(*((f"{field}__icontains", each) for each in spellings), _connector=Q.OR)
    longest = rows.model._meta.get_field(field).max_length
    for row_id, text in list(rows.filter(mentions).values_list("pk", field)):
        if (rewritten := replace(text)[:longest]) != text:
            rows.model._base_manager.filter(pk=row_id).update(**{field: rewritten})


def _rewrite_buttons(lines: QuerySet[Line], replace: Callable[[str], str]) -> None:
    for line_id, offers in list(lines.exclude(offers=[]).values_list("pk", "offers")):
        if (rewritten := [[replace(label), path] for label, path in offers]) != offers:
            Line.objects.filter(pk=line_id).update(offers=rewritten)
