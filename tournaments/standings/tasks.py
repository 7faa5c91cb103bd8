from celery import shared_task

from tournaments.standings.upkeep import rounds


@shared_task(name="keep_standings")
def keep_standings() -> None:
    rounds.catch_up()
