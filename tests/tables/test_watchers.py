import pytest

from tests.support.club import casual_table, fresh, member, pass_time
from tests.support.pages import words_in
from tournaments.players.models import Player
from tournaments.tables import talk
from tournaments.tables.models import Move
from tournaments.tables.pages import watching
from tournaments.tables.playing import play


@pytest.fixture
def wilma(time):
    return member("Wilma")


def test_in_a_tournament_players_get_watchers_chat_only_at_the_end(
    table, mae, otis, wilma, connect, poller, signed_in
):
    path = table.get_absolute_url()
    hers, watcher = connect(mae, path), connect(wilma, path)
    watcher.send(action="say", text="Take the eight!")
    watcher.expect("Take the eight!")
    hers.send(action="say", text="Good luck")
    watcher.expect("Good luck")
    hers.expect("Good luck")
    polled = poller(mae, path)()
    assert "the eight" not in hers.everything + polled + signed_in(mae).get(path).text

    play.concede(table.pk, otis, confirmed=True)
    assert "Wilma (watching) Take the eight! Mae Good luck" in words_in(hers.expect("the eight"))


def test_at_a_casual_table_everyone_hears_everyone(time, mae, otis, wilma, connect):
    table = casual_table(time, mae, otis)
    hers = connect(mae, table.get_absolute_url())
    talk.say(table.pk, wilma, "<b>Hello</b>")
    assert "&lt;b&gt;Hello" in hers.expect("Hello")


def test_table_chat_stays_at_its_table(time, table, mae, wilma, signed_in):
    talk.say(table.pk, mae, "Just between us")
    other = casual_table(time, wilma, member("Other"))
    for path in ("/lobby/", other.get_absolute_url()):
        assert "between us" not in signed_in(mae).get(path).text


def test_a_line_refused_on_a_plain_post_comes_back(table, mae, signed_in):
    page = signed_in(mae).post(table.get_absolute_url(), {"action": "say", "text": "x" * 501}).text
    assert "at most 500 characters" in page
    assert f'value="{"x" * 501}"' in page


def test_a_watcher_counts_once_and_only_while_their_page_is_open(
    time, table, mae, otis, wilma, connect, signed_in
):
    sockets = [connect(player, table.get_absolute_url()) for player in (mae, wilma, wilma)]
    assert "1 watching" in words_in(signed_in(otis).get(table.get_absolute_url()).text)
    assert "0–0 · 1 watching" in signed_in(otis).get("/lobby/").text
    for socket in sockets:
        socket.close()
    pass_time(time, 30, [mae, otis, wilma])
    assert not watching.counts([table.pk])


@pytest.mark.parametrize(
    "action", ["take", "concede", "next-hand", "take-the-win", "arrange", "sort-by-suit"]
)
def test_a_watchers_or_a_visitors_press_changes_nothing(table, wilma, signed_in, client, action):
    fields = {"answer": action, "version": table.version, "deal": 1, "order": "Kh"}
    answer = signed_in(wilma).post(table.get_absolute_url(), fields, follow=True)
    assert "You are not playing at this table" in answer.text
    assert client.post(table.get_absolute_url(), fields).url.startswith("/sign-in/")
    assert (fresh(table).version, Move.objects.count()) == (table.version, 0)


def test_preferences_are_the_askers_own(table, wilma, signed_in):
    client = signed_in(wilma)
    client.post(table.get_absolute_url(), {"action": "prefer", "four_colours": "on"})
    assert list(Player.objects.filter(four_colours=True)) == [wilma]
    assert "four-colours" in client.get("/rules/garden-gin/").text
