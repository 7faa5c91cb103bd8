"""Real workers and beat, with wrong clocks, threads that die and a Redis that restarts."""

import signal
import subprocess
import sys
from contextlib import nullcontext

import pytest
from kombu.exceptions import OperationalError
from redis import Redis

from tests.support.processes import Install
from tests.support.services import free_port, wait_until
from tournaments.project.celery import QUEUES, make_app

# The `upcard` command, but one signal sets its clock back an hour and another ends its job threads.
TAMPERED = """
import os, signal, sys, time
import time_machine
from tournaments.project.cli.main import main

def shift(seconds):
    time_machine.travel(time.time() + seconds).start()

def set_back(*given):
    shift(-3600)
    print("The clock is set back", flush=True)

def end_threads(*given):
    from tournaments.operations import pulses
    record, ended = pulses.record, set()
    pulses.record = lambda name: record(name) if name in ended else sys.exit(ended.add(name))

signal.signal(signal.SIGUSR1, set_back)
signal.signal(signal.SIGUSR2, end_threads)
shift(int(os.environ.get("SECONDS_AHEAD", 0)))
sys.exit(main(sys.argv[1:]))
"""
AN_OVERDUE_EVENT = """
from tournaments.rulesets.themes import theme

Club.objects.get_or_create(name="Test", time_zone="UTC")
Tournament.objects.create(starts_at="2020-01-01T00:00Z", ruleset_data=theme("standard").to_data())
"""


@pytest.fixture
def club(tmp_path, templates):
    program = tmp_path / "upcard"
    program.write_text(f"#!{sys.executable}{TAMPERED}")
    program.chmod(0o700)
    templates.copy_sqlite(tmp_path / "data" / "upcard.sqlite3")
    with Install(tmp_path, program) as install:
        yield install


def see_timers_run(club):
    club.python(AN_OVERDUE_EVENT)
    waiting = "print(Tournament.objects.filter(state='scheduled').count())"
    wait_until(lambda: club.python(waiting) == "0", "the timers to call the event off")


@pytest.mark.long(seconds=8)
def test_embedded_jobs_outlast_a_clock_set_back_and_the_end_of_their_threads(club):
    server = club.serve()
    see_timers_run(club)
    server.process.send_signal(signal.SIGUSR1)
    server.says("The clock is set back")
    see_timers_run(club)
    see_timers_run(club)
    assert club.complaints() == []

    server.process.send_signal(signal.SIGUSR2)
    for name in ("timers worker", "beat"):
        server.says(f"ERROR .* The {name} .* will be started again")
    see_timers_run(club)


@pytest.mark.long(seconds=12)
def test_no_ticks_pile_up_for_a_worker_that_is_late_and_whose_clock_is_ahead(club, redis):
    club.env["REDIS_URL"] = redis.url
    server = club.enter_context(Redis.from_url(redis.url))
    server.rpush("timers", *["left by an earlier release"] * 1000)
    club.start("beat")

    def ticks_sent():
        return server.info("commandstats").get("cmdstat_lpush", {}).get("calls", 0)

    wait_until(lambda: ticks_sent() > 2 * len(QUEUES), "several rounds of ticks")
    assert max(server.llen(queue) for queue in QUEUES) == 1

    club.env["SECONDS_AHEAD"] = "60"
    club.start("worker")
    see_timers_run(club)
    assert club.complaints() == []

    redis.crash()
    redis.start()
    see_timers_run(club)
    see_timers_run(club)


@pytest.mark.parametrize(
    ("named", "is_trusted", "fault"),
    [
        ("IP:127.0.0.1", True, None),
        ("IP:127.0.0.1", False, "certificate verify failed"),
        ("DNS:other.example.org", True, "mismatch"),
    ],
)
def test_the_brokers_certificate_must_be_trusted_and_name_it(
    redis, tmp_path, monkeypatch, settings, named, is_trusted, fault
):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    request = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=Test"]
    request += ["-addext", f"subjectAltName={named}", "-keyout", key, "-out", certificate]
    subprocess.run(request, check=True, capture_output=True)
    with Redis.from_url(redis.url) as server:
        server.config_set("tls-key-file", str(key), "tls-cert-file", str(certificate))
        server.config_set("tls-auth-clients", "no", "tls-port", port)
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    settings.REDIS_URL = f"rediss://127.0.0.1:{port}/0"
    with (
        make_app().connection_for_write() as connection,
        pytest.raises(OperationalError, match=fault) if fault else nullcontext(),
    ):
        connection.ensure_connection(max_retries=0)
