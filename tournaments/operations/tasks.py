import logging

from celery import shared_task

from gin import Refusal
from tournaments.operations.backups import nightly

logger = logging.getLogger(__name__)


@shared_task(name="back_up_nightly")
def back_up_nightly() -> None:
    try:
        nightly.make_if_due()
    except Refusal as refusal:
        logger.error("%s", refusal)
