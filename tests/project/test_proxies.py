import pytest
from django.core.exceptions import ImproperlyConfigured

from tournaments.project import proxies


@pytest.mark.parametrize("text", ["*", "0.0.0.0/0", "10.0.0.5,::/0", "caddy", "10.0.0.5/8"])
def test_a_proxy_that_is_everyone_or_no_address_is_refused(text):
    with pytest.raises(ImproperlyConfigured, match="UPCARD_PROXIES must list"):
        proxies.trusted(text)
