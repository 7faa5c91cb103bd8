import argparse
import errno
import gc
import ipaddress
import os
import socket
import sys
from contextlib import closing, suppress

from django.urls import reverse

from gin import Refusal
from tournaments.project.cli import jobs, site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--demo", action="store_true", help="a throwaway club, mid-tournament")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default 8000")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default 127.0.0.1")
    site.add_data_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    site.exit_on_sigterm()
    site.allow_many_open_files()
    with closing(_listen(arguments.host, arguments.port)) as listener:
        if arguments.demo:
            with site.throwaway():
                _serve(listener, arguments.host, demo=True)
        else:
            site.start(arguments.data)
            with site.serving():
                _serve(listener, arguments.host, demo=False)
    return 0


def _listen(host: str, port: int) -> socket.socket:
    """Done first, so that a second server fails before it touches the first one's data."""
    if not 0 <= port <= 65535:
        raise Refusal(f"A port is a number from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is already in use. Choose another with --port.") from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {error.strerror}") from None


def _serve(listener: socket.socket, host: str, demo: bool) -> None:
    import uvicorn
    from django.conf import settings
    from django.db import connection

    from tournaments.club import clock
    from tournaments.lobby import demo as demo_club
    from tournaments.operations import banner
    from tournaments.project import celery, database
    from tournaments.project.cli.greeting import compose

    port = listener.getsockname()[1]
    address = _allow_host(host, port)
    # uvicorn takes a client's address and scheme from the headers of these alone.
    os.environ["FORWARDED_ALLOW_IPS"] = ",".join(settings.TRUSTED_PROXIES)
    with site.database_errors_explained():
        database.check_reachable()
        if settings.REDIS_URL:
            jobs.check_redis()
        if demo:
            database.create_throwaway()
        database.migrate()
        # Before any job runs, so that none mistakes the outage for time at the tables.
        clock.tick()
    if demo:
        settings.DEMO = True
        # Cookies ignore the port, and a demo must not sign anyone out of the real club beside it.
        settings.SESSION_COOKIE_NAME = "demo-sessionid"
        demo_club.build()
    greeting = compose(address, port, _is_every_interface(host))
    banner.start_watching()
    connection.close()

    if not settings.REDIS_URL:
        celery.start_workers()
        celery.start_beat()

    config = uvicorn.Config(
        "tournaments.project.asgi:application",
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="on",
        timeout_graceful_shutdown=3,
        # Well over the limit on a message, so that an ordinary excess is answered, not cut off.
        ws_max_size=128 * 1024,
    )
    config.load()
    _favour_quick_answers()
    print(greeting, flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


def _favour_quick_answers() -> None:
    # The first use of any address imports every view, which would hold up a move or a start.
    reverse("home")
    # A full collection with a thousand sockets open stops everything for a tenth of a second.
    gc.freeze()
    gc.set_threshold(10_000)
    # A move gives up the interpreter at each query, and waits this long to have it back from a job.
    sys.setswitchinterval(0.001)


def _allow_host(host: str, port: int) -> str:
    """Let requests name the host being listened on, and return the address to open."""
    from django.conf import settings

    every_interface = _is_every_interface(host)
    name = "localhost" if every_interface else f"[{host}]" if ":" in host else host
    # A hall's laptop has whatever name its network gives it. Behind HTTPS the names are known.
    any_name = every_interface and not settings.SECURE_SSL_REDIRECT
    settings.ALLOWED_HOSTS.append("*" if any_name else name)
    return f"http://{name}:{port}"


def _is_every_interface(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_unspecified
    except ValueError:
        return not host
