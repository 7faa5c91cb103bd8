from celery import shared_task

from tournaments.conduct import withdrawal
from tournaments.toolkit.sweeps import sweep


@shared_task(name="finish_withdrawals")
def finish_withdrawals() -> None:
    sweep(withdrawal.unfinished(), withdrawal.withdraw)
