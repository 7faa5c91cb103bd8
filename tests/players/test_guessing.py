import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.cache import caches
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client, RequestFactory

from tests.support.club import PASSWORD, together
from tournaments.players import guessing
from tournaments.players.hashing import Pbkdf2


def is_heard(name, is_right=False, address="192.0.2.1", browser=None, check=None):
    request = RequestFactory().post("/", REMOTE_ADDR=address, CSRF_COOKIE=browser or name)
    try:
        guessing.within_limits(request, name, check or (lambda: is_right))
    except ValidationError:
        return False
    return True


def test_a_hall_on_one_address_signs_in_all_at_once(empty):
    def from_here(number):
        """Each one's password is still being checked when the next arrives."""
        return number == 150 or is_heard(f"P{number}", check=lambda: heard(from_here(number + 1)))

    answers = []

    def heard(answer):
        answers.append(answer)
        return True

    assert from_here(0)
    assert answers == [True] * 150
    assert all(is_heard(f"P{number}", is_right=True) for number in range(500))


def test_one_persons_wrong_passwords_lock_nobody_else_in_the_hall_out(empty):
    assert sum(is_heard("Mae", browser="hers") for _ in range(2000)) == 5
    assert sum(is_heard(f"Name{number}", browser="hers") for number in range(2000)) == 15
    assert is_heard("Otis", is_right=True)


def test_guessing_at_many_names_stops_that_network_only(empty):
    assert sum(is_heard(f"Name{n}", address=f"2001:db8::{n}") for n in range(400)) == 300
    assert is_heard("Otis", is_right=True, address="2001:db8:1::1")


def test_naming_another_host_gives_no_more_guesses(mae):
    def sign_in(host, password):
        return Client().post("/sign-in/", {"login": "Mae", "password": password}, HTTP_HOST=host)

    for port in range(5):
        sign_in(f"localhost:{port}", "wrong")
    assert "Too many wrong passwords" in sign_in("localhost", PASSWORD).text


@pytest.mark.postgresql
def test_those_who_wait_for_a_hash_hold_no_connection(empty, monkeypatch):
    held = []
    monkeypatch.setattr(
        PBKDF2PasswordHasher, "encode", lambda *given: held.append(connection.connection)
    )
    together(lambda: Pbkdf2().encode(PASSWORD, "salt"))
    assert held == [None]


def test_a_nights_receipts_do_not_lift_a_lock_out(empty):
    assert sum(is_heard("Mae") for _ in range(10)) == 5
    caches["live"].set_many({f"press:1:{number}": True for number in range(50_000)})
    assert not is_heard("Mae", is_right=True)
