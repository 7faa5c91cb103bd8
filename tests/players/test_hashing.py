import pytest
from django.test import Client

from tests.support.club import PASSWORD
from tournaments.players.hashing import Pbkdf2
from tournaments.players.models import Player
from tournaments.project import settings as product

ARGON2ID = "argon2$argon2id$v=19$m=19456,t=2,p=1$"


@pytest.fixture
def old_hash(mae, settings):
    settings.PASSWORD_HASHERS = product.PASSWORD_HASHERS
    mae.password = Pbkdf2().encode(PASSWORD, Pbkdf2().salt(), iterations=1000)
    mae.save()
    return mae.password


def signs_in(client, password=PASSWORD):
    return client.post("/sign-in/", {"login": "Mae", "password": password}).status_code == 302


def test_a_new_password_is_hashed_with_argon2id(old_hash):
    otis = Player.objects.create_user("Otis", PASSWORD)
    assert otis.password.startswith(ARGON2ID)
    assert (otis.check_password(PASSWORD), otis.check_password("wrong")) == (True, False)


def test_an_old_hash_signs_in_and_is_replaced_and_no_other_device_is_signed_out(
    old_hash, mae, signed_in, client
):
    phone = signed_in(mae)
    assert signs_in(client)
    assert Player.objects.get().password.startswith(ARGON2ID)
    assert [each.get("/lobby/").status_code for each in (client, phone)] == [200, 200]
    assert signs_in(Client())


def test_a_wrong_password_leaves_an_old_hash_alone(old_hash, client, monkeypatch):
    monkeypatch.setattr(Pbkdf2, "iterations", 1000)
    assert not signs_in(client, "wrong")
    assert Player.objects.get().password == old_hash


def test_replacing_a_hash_revives_no_session_that_had_ended(old_hash, mae, signed_in, client):
    stolen = signed_in(mae)
    Player.objects.update(password=Pbkdf2().encode("a-new-one", Pbkdf2().salt(), iterations=1000))
    assert signs_in(client, "a-new-one")
    assert stolen.get("/lobby/").status_code == 302
