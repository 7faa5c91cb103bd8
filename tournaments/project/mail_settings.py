"""The club's public address and its mail server, checked before anything starts."""

from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email

_USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def public_url(text: str) -> str:
    if not text:
        return ""
    url = _server_in(text)
    if url is None or url.scheme not in ("http", "https") or "@" in url.netloc:
        raise ImproperlyConfigured(
            "UPCARD_URL must be the address that members open, with nothing after the host and "
            "port, such as https://gin.example.org."
        )
    return f"{url.scheme}://{url.netloc}"


def hosts_of(site: str) -> list[str]:
    host = urlsplit(site).hostname
    return [f"[{host}]" if ":" in host else host] if host else []


def for_django(text: str, sender: str, site: str) -> dict[str, Any]:
    """No message quotes EMAIL_URL, which may hold a password."""
    if not text:
        return {}
    url = _server_in(text)
    if url is None or url.scheme not in _USUAL_PORTS:
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://name:password@mail.example.org:587, or be left "
            "unset. It may also start with smtp+ssl:// or smtp://. In the name and password, "
            "write / as %2F, ? as %3F, # as %23 and a space as %20."
        )
    if not _is_an_address(sender):
        raise ImproperlyConfigured(
            "With EMAIL_URL set, EMAIL_FROM must be the address that the club's mail comes from, "
            "such as club@example.org."
        )
    if not site:
        raise ImproperlyConfigured(
            "With EMAIL_URL set, UPCARD_URL must be the address that members open, such as "
            "https://gin.example.org. The links in each mail need it."
        )
    config: dict[str, Any] = environ.Env.email_url_config(text)
    return config | {
        "EMAIL_PORT": url.port or _USUAL_PORTS[url.scheme],
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender,
    }


def _server_in(text: str) -> SplitResult | None:
    """None unless it names a host, with nothing after the port."""
    with suppress(ValueError):
        url = urlsplit(text)
        is_bare = url.path in ("", "/") and not (url.query or url.fragment)
        is_plain = text.isascii() and text.isprintable() and " " not in text
        if url.hostname and url.port != 0 and is_bare and is_plain:
            return url
    return None


def _is_an_address(sender: str) -> bool:
    address = parseaddr(sender)[1]
    try:
        validate_email(address)
    except ValidationError:
        return False
    return address.isascii() and sender.isprintable()
