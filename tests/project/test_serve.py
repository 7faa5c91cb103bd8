import socket
import sqlite3
import stat
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.processes import Install, upcard
from tests.support.services import free_port, wait_until

CHECKOUT = Path(__file__).parents[2]


def visitor(server):
    return httpx.Client(base_url=server.address, follow_redirects=True, trust_env=False, timeout=30)


def assert_one_line(done, message):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert message in done.stderr


def test_a_new_club_is_private_prints_its_link_and_stops_on_sigterm(unmigrated):
    server = unmigrated.serve()
    with visitor(server) as web:
        assert "Set up your club" in web.get(server.set_up_link).text
        assert "default-src 'self'" in web.get("/").headers["Content-Security-Policy"]
    data = unmigrated.folder / "data"
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (data, *data.iterdir())} == {0}
    assert (server.stop(), unmigrated.complaints()) == (0, [])
    assert sorted(path.name for path in unmigrated.folder.iterdir()) == ["0-serve.log", "data"]


def test_a_busy_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert_one_line(
            upcard("serve", "--port", port, "--data", tmp_path), f"Port {port} is already in use"
        )


@pytest.mark.parametrize("folder", ["file", "file/inside"])
def test_an_unwritable_data_folder_is_one_line(tmp_path, folder):
    (tmp_path / "file").touch()
    done = upcard("serve", "--port=0", "--data", tmp_path / folder)
    assert_one_line(done, f"Cannot write to the data folder {tmp_path / folder}")


def test_a_damaged_database_is_one_line_and_is_left_alone(tmp_path):
    (tmp_path / "upcard.sqlite3").write_text("not a database " * 100)
    assert_one_line(upcard("serve", "--port=0", "--data", tmp_path), "file is not a database")
    assert (tmp_path / "upcard.sqlite3").read_text() == "not a database " * 100


@pytest.mark.parametrize(
    ("name", "url", "message"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1:{}/club", "must start with postgresql://"),
        ("DATABASE_URL", "postgresql://club:secret@127.0.0.1:{}/club", "Cannot use the database"),
        ("REDIS_URL", "redis://127.0.0.1:{}/0", "Cannot use the Redis"),
    ],
)
def test_a_service_that_cannot_be_used_is_one_line(tmp_path, name, url, message):
    done = upcard("serve", "--port=0", "--data", tmp_path, **{name: url.format(free_port())})
    assert_one_line(done, message)
    assert "secret" not in done.stderr


def test_a_worker_without_redis_says_why_it_is_not_needed(tmp_path):
    assert_one_line(upcard("worker", "--data", tmp_path), "REDIS_URL is not set")


@pytest.mark.long(seconds=15)
def test_the_database_is_copied_aside_before_a_migration_and_only_then(unmigrated):
    assert upcard("migrate", "players", **unmigrated.env).returncode == 0
    for _ in range(2):
        server = unmigrated.serve()
        assert server.set_up_link
        server.stop()
    (copy,) = (unmigrated.folder / "data").glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(copy)) as old:
        tables = {name for (name,) in old.execute("SELECT name FROM sqlite_master")}
    assert ("players_player" in tables, "tables_table" in tables) == (True, False)


@pytest.mark.long(seconds=30)
def test_a_wheel_installed_elsewhere_serves_a_demo_that_leaves_nothing_behind(tmp_path):
    def run(*command):
        subprocess.run(command, check=True, capture_output=True)

    # The new environment borrows this one's libraries, but not its link to the checkout.
    home = tmp_path / "elsewhere"
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT)
    run(sys.executable, "-m", "venv", "--without-pip", home)
    pip = sys.executable, "-m", "pip", "--python", home
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", *tmp_path.glob("*.whl"))
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert not {"templates", "static", "tests"} & {path.name for path in packages.iterdir()}

    (scratch := tmp_path / "scratch").mkdir()
    settings = {"TMPDIR": str(scratch), "DATABASE_URL": "unusable", "REDIS_URL": "unusable"}
    with Install(tmp_path, home / "bin/upcard", **settings) as install:
        with visitor(install.serve("--demo")) as web:
            web.get("/")
            lobby = web.post(
                "/demo/member/", data={"csrfmiddlewaretoken": web.cookies["csrftoken"]}
            )
            assert "Your match is called" in lobby.text
            for path in ("club/base.css", "live/live.js", "django_htmx/htmx-2.min.js"):
                assert web.get(f"/static/{path}").status_code == 200
            # The first two tables are the demo's finished matches.
            pages = [f"/tables/{number}/" for number in (3, 4)]
            wait_until(lambda: any("discarded" in web.get(page).text for page in pages), "play", 60)
        assert install.complaints() == []
    assert (list(scratch.iterdir()), (tmp_path / "data").exists()) == ([], False)


def test_a_management_command_on_the_wrong_folder_names_the_database(tmp_path):
    done = upcard("changepassword", "Mae", "--data", tmp_path)
    (line,) = done.stderr.splitlines()
    assert f"Cannot use the database {tmp_path}/upcard.sqlite3: no such table" in line
