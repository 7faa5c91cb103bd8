from django.apps import AppConfig


class ConductConfig(AppConfig):
    name = "tournaments.conduct"

    def ready(self) -> None:
        from tournaments.conduct import notice
        from tournaments.live.pages import LivePage

        LivePage.on_every_page.append(notice.region)
