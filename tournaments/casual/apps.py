from django.apps import AppConfig


class CasualConfig(AppConfig):
    name = "tournaments.casual"

    def ready(self) -> None:
        from tournaments.casual import banner, receivers  # noqa: F401
        from tournaments.live.pages import LivePage

        LivePage.on_every_page.append(banner.region)
