from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tournaments.tables"

    def ready(self) -> None:
        from tournaments.tables import receivers  # noqa: F401
