from tests.support.pages import words_in
from tournaments.lobby import demo
from tournaments.players.models import Player


def test_the_demo_gives_its_staff_something_to_do(empty, signed_in):
    demo.build()
    page = words_in(signed_in(Player.objects.get(name="DemoTD")).get("/reviews/").text)
    assert "TD desk 1 needs you Reviews 1 open" in page
    assert "Dispute by Demo Rival 2" in page
