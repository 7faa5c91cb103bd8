from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "tournaments.standings"

    def ready(self) -> None:
        from tournaments.standings import receivers  # noqa: F401
