from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "tournaments.notices"

    def ready(self) -> None:
        from tournaments.live.pages import LivePage
        from tournaments.notices import banner

        LivePage.on_every_page.append(banner.region)
