from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "tournaments.events"

    def ready(self) -> None:
        from tournaments.events import receivers  # noqa: F401
        from tournaments.events.pages import my_call
        from tournaments.live.pages import LivePage

        LivePage.on_every_page.append(my_call.region)
