"""Sending the e-mail that is owed. Nothing here holds a transaction while it talks to a server."""

import logging
import smtplib
import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse

from gin import Refusal
from tournaments.audit import log
from tournaments.club import clock
from tournaments.club.models import ONLY_ROW, Club
from tournaments.notices import letters
from tournaments.notices.models import MailRecord, Notice, Topic
from tournaments.notices.sending import FRESH_FOR
from tournaments.players.models import Player

logger = logging.getLogger(__name__)

TICK_SECONDS = 20
MOST_CHALLENGES_A_DAY = 12
"""Mails to one address. Nobody has proved that it is theirs, and any member can cause these."""
_FIRST_WAIT = timedelta(seconds=30)
_LONGEST_WAIT = timedelta(hours=1)
# Longer than one conversation can take, with a timeout at each of its steps.
_CLAIMED_FOR = timedelta(minutes=3)


def owed() -> QuerySet[Notice]:
    return Notice.objects.filter(mail_at__isnull=False)


def send_due() -> None:
    """The most urgent first, over one connection, until the tick's time is up."""
    if not settings.SENDS_MAIL:
        return
    due = sorted(_due().values_list("stale_at", "pk"))
    if not due:
        return
    stop_at, club, server = time.monotonic() + TICK_SECONDS, Club.objects.get(), get_connection()
    try:
        for _, notice_id in due:
            notice = _claim(notice_id)
            if (notice and not _send(notice, club, server)) or time.monotonic() >= stop_at:
                break
    finally:
        with suppress(OSError):
            server.close()


@transaction.atomic
def send_test(admin: Player) -> None:
    """It goes by way of the job, so that it proves the worker too."""
    if not settings.SENDS_MAIL:
        raise Refusal("E-mail is not set up, so no test can be sent.")
    if not admin.email:
        raise Refusal("Your account has no e-mail address to send the test to.")
    owed().filter(player=admin, topic=Topic.TEST).update(mail_at=None)
    now = clock.wall()
    Notice.objects.create(
        player=admin,
        topic=Topic.TEST,
        title="A test of the club’s e-mail",
        text="If this has reached your inbox, the club’s e-mail works.",
        path=reverse("mail"),
        at=now,
        stale_at=now + FRESH_FOR[Topic.TEST],
        is_read=True,
        mail_at=now,
    )
    log.record(admin, "tested-mail", Club.objects.get())


def _due() -> QuerySet[Notice]:
    return owed().filter(mail_at__lte=clock.wall())


def _claim(notice_id: int) -> Notice | None:
    """Of two workers, one changes the row. If it then dies, the row falls due again."""
    now = clock.wall()
    row = Notice.objects.filter(pk=notice_id)
    if not row.filter(mail_at__lte=now).update(
        mail_at=now + _CLAIMED_FOR, mail_tries=F("mail_tries") + 1
    ):
        return None
    notice = row.select_related("player").first()
    if notice and notice.stale_at > now and _may_be_mailed(notice.player) and not _floods(notice):
        return notice
    row.update(mail_at=None)
    return None


def _may_be_mailed(player: Player) -> bool:
    return bool(player.email) and player.is_active and not (player.is_shut_out or player.is_house)


def _floods(notice: Notice) -> bool:
    if notice.topic != Topic.CHALLENGE:
        return False
    earlier = Notice.objects.filter(
        at__gt=notice.at - timedelta(days=1),
        pk__lt=notice.pk,
        topic=Topic.CHALLENGE,
        mail_tries__gt=0,
        player__email__iexact=notice.player.email,
    )
    return earlier.count() >= MOST_CHALLENGES_A_DAY


def _send(notice: Notice, club: Club, server: BaseEmailBackend) -> bool:
    """False if the fault is the server's, so that no other mail would fare better now."""
    row = owed().filter(pk=notice.pk)
    try:
        server.open()
        server.send_messages([letters.write(notice, club)])
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as error:
        code, _ = _reply_in(error)
        row.update(mail_at=None if code >= 500 else _next_attempt(notice))
        _note_failure(notice, error)
    except OSError as error:
        again = _next_attempt(notice)
        row.update(mail_at=again)
        _due().update(mail_at=again)
        _note_failure(notice, error)
        return False
    except ValueError as error:
        # An address or a password that SMTP cannot carry.
        row.update(mail_at=None)
        _note_failure(notice, error)
        return False
    else:
        row.update(mail_at=None)
        MailRecord.objects.update_or_create(id=ONLY_ROW, defaults={"sent_at": clock.wall()})
    return True


def _next_attempt(notice: Notice) -> datetime:
    doublings = min(notice.mail_tries - 1, 10)
    return clock.wall() + min(_FIRST_WAIT * (1 << doublings), _LONGEST_WAIT)


def _reply_in(error: Exception) -> tuple[int, str]:
    """The server's code and words, or 0 if it gave none."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
        return code, words.decode(errors="replace")
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error
        return error.smtp_code, said if isinstance(said, str) else said.decode(errors="replace")
    return 0, str(error) or type(error).__name__


def _note_failure(notice: Notice, error: Exception) -> None:
    code, words = _reply_in(error)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        what = "The mail server did not accept the name and password in EMAIL_URL"
    elif isinstance(error, smtplib.SMTPSenderRefused):
        what = "The mail server would not send from the address in EMAIL_FROM"
    elif code:
        what = "The mail server refused a message"
    elif isinstance(error, OSError):
        what = f"Upcard could not talk to {settings.EMAIL_HOST}, port {settings.EMAIL_PORT}"
    else:
        what = "A message could not be written"
    # The record outlasts the member's address, so it does not quote it.
    words = words.replace(notice.player.email, "the member’s address")[:500]
    failure = f"{what}: {code} {words}" if code else f"{what}: {words}"
    logger.warning("Notice %s was not mailed. %s", notice.pk, failure)
    MailRecord.objects.update_or_create(
        id=ONLY_ROW, defaults={"failed_at": clock.wall(), "failure": failure}
    )
