from celery import shared_task

from tournaments.builder import sampling
from tournaments.toolkit.sweeps import sweep_often


@shared_task(name="sample_themes")
def sample_themes() -> None:
    sweep_often(sampling.due, sampling.play_on)
