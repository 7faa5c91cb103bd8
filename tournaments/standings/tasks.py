from celery import shared_task

from tournaments.standings.upkeep import backlog


@shared_task(name="keep_standings")
def keep_standings() -> None:
    backlog.catch_up()
