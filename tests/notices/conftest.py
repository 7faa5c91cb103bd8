import pytest

from tests.support.club import member
from tests.support.mail import MailServer
from tournaments.notices import choices
from tournaments.notices.models import MEMBERS_TOPICS
from tournaments.project import mail_settings

SITE = "https://gin.example.org"


@pytest.fixture
def smtp(settings):
    server = MailServer()
    server.start()
    url = f"smtp://127.0.0.1:{server.port}"
    for name, value in mail_settings.for_django(url, "club@example.org", SITE).items():
        setattr(settings, name, value)
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, SITE
    yield server
    server.stop()


@pytest.fixture
def reader(time):
    """Makes a member who has asked for every e-mail."""

    def make(name, **fields):
        player = member(name, **{"email": f"{name.lower()}@example.org"} | fields)
        choices.choose(player, MEMBERS_TOPICS, MEMBERS_TOPICS)
        return player

    return make
