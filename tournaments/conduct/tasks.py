from celery import shared_task

from tournaments.club.sweeps import sweep
from tournaments.conduct import withdrawal


@shared_task(name="finish_withdrawals")
def finish_withdrawals() -> None:
    sweep(withdrawal.unfinished(), withdrawal.withdraw)
