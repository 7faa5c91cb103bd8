from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "tournaments.reviews"

    def ready(self) -> None:
        from tournaments.live.pages import LivePage
        from tournaments.reviews import banner, receivers  # noqa: F401

        LivePage.on_every_page += [banner.region, banner.count_region]
