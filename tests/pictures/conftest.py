"""Not tests, and not collected by `make test`: `make screenshots` and `make tour` run these."""

from tests.browser.conftest import browser, person, visit  # noqa: F401
