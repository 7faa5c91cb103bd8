import re
import socket

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.club import PASSWORD
from tests.support.processes import upcard
from tests.support.services import wait_until
from tournaments.operations import network

HOST = "gin.example.org"
SITE = f"https://{HOST}"
TOKEN = "a" * 32


def visitor(address, **options):
    return httpx.Client(base_url=address, trust_env=False, timeout=30, **options)


def founding(server):
    key = server.says(r"(?<=/set-up/\?key=)\w{32}")
    fields = {"key": key, "name": "Ada", "club_name": "Hall Club", "time_zone": "UTC"}
    return f"/set-up/?key={key}", fields | {"password": PASSWORD, "password_again": PASSWORD}


def post(web, path, fields, browser=TOKEN, **headers):
    headers |= {"Cookie": f"csrftoken={browser}"}
    return web.post(path, data=fields | {"csrfmiddlewaretoken": browser}, headers=headers)


@pytest.mark.long(seconds=10)
def test_a_halls_laptop_serves_phones_keeps_its_data_to_itself_and_restarts(embedded):
    server = embedded.serve("--host", "0.0.0.0")
    port = server.says(r"(?<=http://localhost:)\d+")
    for address in network.addresses()[:1]:
        assert f"Phones on this network open http://{address}:{port}/" in server.output
        assert "▄" in server.output
    hall = {"Host": f"192.168.1.20:{port}", "Origin": f"http://192.168.1.20:{port}"}
    with visitor(f"http://127.0.0.1:{port}", headers=hall) as phone:
        assert phone.get("/health/?web").json()["ok"]
        assert post(phone, *founding(server)).status_code == 302
        signed_in = post(phone, "/sign-in/", {"login": "Ada", "password": PASSWORD})
        assert signed_in.status_code == 302
        assert "Secure" not in signed_in.headers["Set-Cookie"]

        second = upcard("serve", "--port=0", **embedded.env)
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert "Upcard is already using the data folder" in second.stderr
        wait_until(lambda: phone.get("/health/").json()["ok"], "every job to run")
    assert upcard("doctor", **embedded.env).returncode == 0

    server.process.kill()
    server.process.wait()
    assert embedded.serve().address


def test_the_doctor_names_a_folder_with_no_club(tmp_path):
    done = upcard("doctor", "--data", tmp_path)
    assert done.returncode == 1
    assert re.search(r"database +FAILED .* name the club’s folder with --data", done.stdout)


def test_the_checks_for_deployment_pass_behind_https(tmp_path):
    done = upcard("check", "--deploy", "--fail-level=WARNING", "--data", tmp_path, UPCARD_URL=SITE)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.long(seconds=20)
def test_two_web_processes_behind_a_proxy_are_secure_and_share_their_limits(unmigrated_scaled):
    scaled = unmigrated_scaled
    scaled.env |= {"UPCARD_URL": SITE, "UPCARD_PROXIES": "127.0.0.1"}
    trusting = scaled.serve()
    assert f"{SITE}/set-up/" in trusting.says(r"\S+/set-up/")
    scaled.env["UPCARD_PROXIES"] = "10.0.0.5"
    doubting = scaled.serve()
    scaled.env["UPCARD_PROXIES"] = "127.0.0.0/8"
    other = scaled.serve()
    passed_on = {"Host": HOST, "Origin": SITE, "X-Forwarded-Proto": "https"}
    one, two, stranger = (
        scaled.enter_context(visitor(server.address, headers=passed_on))
        for server in (trusting, other, doubting)
    )

    assert stranger.get("/sign-in/").headers["Location"] == f"{SITE}/sign-in/"
    assert stranger.get("/health/?web").status_code == 200
    founded = post(one, *founding(trusting))
    assert "Secure" in founded.headers["Set-Cookie"]
    assert "max-age=31536000" in founded.headers["Strict-Transport-Security"]

    def opens_a_socket(origin):
        headers = {"Cookie": f"sessionid={founded.cookies['sessionid']}"}
        headers["X-Forwarded-Proto"] = "https"
        with socket.create_connection(("127.0.0.1", two.base_url.port)) as line:
            try:
                with connect(
                    f"ws://{HOST}/ws/", sock=line, origin=origin, additional_headers=headers
                ) as page:
                    return bool(page.recv(15))
            except InvalidStatus:
                return False

    origins = (SITE, f"http://{HOST}", "https://other.example.org")
    assert [opens_a_socket(origin) for origin in origins] == [True, False, False]

    for web in (one, two, one, two, one):
        assert "do not match" in post(web, "/sign-in/", {"login": "Ada", "password": "no"}).text
    assert "Too many" in post(two, "/sign-in/", {"login": "Ada", "password": PASSWORD}).text

    def signs_up(web, claimed, real):
        return post(web, "/sign-up/", {}, **{"X-Forwarded-For": f"{claimed}, {real}"}).status_code

    codes = [signs_up((one, two)[n % 2], f"10.1.1.{n}", "192.0.2.1") for n in range(61)]
    assert codes == [200] * 60 + [429]
    assert signs_up(one, "192.0.2.1", "192.0.2.2") == 200
