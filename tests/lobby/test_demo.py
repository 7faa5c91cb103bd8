from tests.support.pages import words_in
from tests.support.standings import points, ratings
from tournaments.lobby import demo
from tournaments.players.models import Player
from tournaments.standings import rankings
from tournaments.standings.models import Season


def test_the_demo_gives_its_staff_something_to_do(empty, signed_in):
    demo.build()
    page = words_in(signed_in(Player.objects.get(name="DemoTD")).get("/reviews/").text)
    assert "TD desk 1 needs you Reviews 1 open" in page
    assert "Dispute by Demo Rival 2" in page


def test_the_demo_has_standings_to_show(empty):
    demo.build()
    assert len(ratings()) == 6
    assert len(rankings.ladder()) > 3
    assert "DemoMember" in points(Season.objects.last())
    assert set(rankings.titles()) == {"Evil Gin", "Garden Gin"}
