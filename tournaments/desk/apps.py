from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "tournaments.desk"

    def ready(self) -> None:
        from tournaments.desk import tab
        from tournaments.live.pages import LivePage

        LivePage.on_every_page.append(tab.region)
