"""Whose X-Forwarded-For and X-Forwarded-Proto headers are believed."""

from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

THIS_COMPUTER = "127.0.0.1,::1"


def trusted(text: str) -> list[str]:
    """Checked here, because uvicorn would take a mistyped one for a name and never match it."""
    try:
        networks = [ip_network(each.strip()) for each in text.split(",")]
    except ValueError:
        networks = []
    if not networks or any(network.prefixlen == 0 for network in networks):
        raise ImproperlyConfigured(
            "UPCARD_PROXIES must list the addresses of your own proxies, such as "
            "10.0.0.5,172.30.0.0/24, or be left unset. Trusting everyone would let a visitor "
            "claim any address."
        )
    return [str(network) for network in networks]
