"""A notice as an e-mail."""

from email.header import Header
from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from tournaments.club.models import Club
from tournaments.notices import choices
from tournaments.notices.models import Notice
from tournaments.toolkit.text import one_line


def write(notice: Notice, club: Club) -> EmailMessage:
    site = settings.PUBLIC_URL
    stop = site + reverse("stop-mail", args=[choices.stop_key(notice.player_id)])
    context = {"notice": notice, "club": club, "site": site, "stop": stop}
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    # The same at each attempt, so that a copy sent again after a crash is known for one.
    message_id = f"<notice-{notice.pk}.{notice.at.timestamp():.0f}@{urlsplit(site).hostname}>"
    return EmailMessage(
        subject=_as_text(notice.title),
        body=render_to_string("notices/letter.txt", context),
        from_email=formataddr((name or one_line(club.name).replace("=?", "= ?"), address)),
        to=[notice.player.email],
        headers={
            "Message-ID": message_id,
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _as_text(title: str) -> str:
    """A mail program would decode a typed `=?…?=`, unless it is encoded itself."""
    line = one_line(title)
    return one_line(Header(line, "utf-8").encode()) if "=?" in line else line
