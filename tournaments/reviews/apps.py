from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "tournaments.reviews"

    def ready(self) -> None:
        from tournaments.live.pages import LivePage
        from tournaments.reviews import banner

        LivePage.on_every_page += [banner.region, banner.count_region]
