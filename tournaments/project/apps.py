from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules, import_string

ON_EVERY_PAGE = (
    "notices.banner.region",
    "casual.banner.region",
    "events.pages.my_call.region",
    "reviews.banner.region",
    "reviews.banner.count_region",
    "desk.tab.region",
    "conduct.notice.region",
    "membership.tab.region",
    "operations.banner.region",
)


class ProjectConfig(AppConfig):
    name = "tournaments.project"

    def ready(self) -> None:
        """Connect each app's receivers, and give every page its banners and counts."""
        from tournaments.live.pages import LivePage

        autodiscover_modules("receivers")
        LivePage.on_every_page = [import_string(f"tournaments.{each}") for each in ON_EVERY_PAGE]
