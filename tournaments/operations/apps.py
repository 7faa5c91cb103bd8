from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "tournaments.operations"

    def ready(self) -> None:
        from tournaments.live.pages import LivePage
        from tournaments.operations import banner

        LivePage.on_every_page.append(banner.region)
