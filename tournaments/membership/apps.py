from django.apps import AppConfig


class MembershipConfig(AppConfig):
    name = "tournaments.membership"

    def ready(self) -> None:
        from tournaments.live.pages import LivePage
        from tournaments.membership import tab

        LivePage.on_every_page.append(tab.region)
