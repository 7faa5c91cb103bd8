import pytest
from hypothesis import given
from hypothesis import strategies as st

from gin import Refusal
from tests.support.cases import case_of, preview
from tests.support.club import (
    called,
    chat_of,
    fresh,
    member,
    pass_time,
    play_out,
    ruleset_data,
    started,
    together,
)
from tournaments.chat.models import Line
from tournaments.events.entries import joining
from tournaments.events.models import MatchState, Source
from tournaments.events.results import deadlines, disputes, reports
from tournaments.events.results.report_text import readings
from tournaments.lobby.page import LobbyPage
from tournaments.players.models import Role
from tournaments.reviews import rulings
from tournaments.toolkit import chance


@pytest.fixture
def call(time, rig, monkeypatch):
    """Calls a match with the players in the order given."""
    monkeypatch.setattr(chance.source(), "shuffle", lambda entries: None)
    return lambda *players, **fields: called(started(players, **fields))[0]


@pytest.fixture
def match(time, call, mae, otis):
    """Mae has just beaten Otis 79–0."""
    match = call(mae, otis)
    play_out(time, match)
    return match


def type_in(player, text):
    LobbyPage(player).act({"action": "say", "text": text})
    return Line.objects.latest("id")


@pytest.mark.parametrize(
    "text",
    [
        "Mae/Otis",
        " mae / OTIS ",
        "Mae//Otis",
        "Mae\\Otis",
        "***Mae/Otis",
        "** Mae // Otis 79-0 **",
        "Mae/Otis (79–0)",
        "Mae/Otis 0/79",
        "Mae/Otis.",
        "Mae/Otis gg!",
        "Mae/Otis 79 0",
        "Mae/Otis 79-0 good game w/ thanks",
    ],
)
def test_typing_is_forgiving(match, mae, otis, text):
    type_in(otis, text)
    result = match.results.get()
    assert (result.winner.player, result.source, result.said_by) == (mae, Source.REPORTED, otis)
    assert "Report: Mae/Otis Mae beat Otis by 79 to 0. Reported by Otis." in chat_of(mae)


@pytest.mark.parametrize(
    ("winner", "nonwinner"),
    [
        ("Ann Lee", "Deuce 2-1"),
        ("*Star*", "Barnaby9"),
        ("Ann Lee", "AnnLee"),
        ("AnnLee", "Ann Lee"),
    ],
)
@pytest.mark.parametrize("score", ["", " 79-0"])
def test_awkward_names_can_be_reported(time, call, winner, nonwinner, score):
    match = call(member(winner), member(nonwinner))
    type_in(play_out(time, match)[1], f"{winner}/{nonwinner}{score}")
    assert match.results.get().winner.player.name == winner


@pytest.mark.parametrize(
    "text",
    [
        "and/or",
        "24/7",
        "w/e",
        "see https://example.org/a",
        "well played Mae w/ that run",
        "/",
    ],
)
def test_chat_stays_chat(match, otis, text):
    line = type_in(otis, text)
    assert (line.author, line.text, line.recipient) == (otis, text, None)
    assert not match.results.exists()


@pytest.mark.parametrize(
    ("who", "text", "answer", "offers"),
    [
        ("Mae", "Mae/Otis", "The nonwinner, Otis, reports this match, as Mae/Otis.", []),
        ("Fern", "Mae/Otis", "The nonwinner, Otis, reports", []),
        (
            "Otis",
            "Otis/Mae",
            "The table shows that Mae won",
            ["Report Mae/Otis", "Dispute this result"],
        ),
        ("Otis", "Mae/Ottis", "Mae is playing Otis, not “Ottis”", ["Report Mae/Otis"]),
        ("Otis", "May/Otis 79-0", "Otis is playing Mae, not “May”", ["Report Mae/Otis"]),
        ("Otis", "Fern/Otis", "No match between Fern and Otis", ["Report Mae/Otis"]),
        ("Fern", "Fern/Mae", "No match between Fern and Mae", []),
    ],
)
def test_a_wrong_report_gets_a_private_answer(match, mae, otis, who, text, answer, offers):
    sender = {"Mae": mae, "Otis": otis, "Fern": member("Fern")}[who]
    before = Line.objects.count()
    line = type_in(sender, text)
    assert (line.recipient, Line.objects.count()) == (sender, before + 1)
    assert answer in line.text
    assert [label for label, _ in line.offers] == offers
    assert not match.results.exists()


def test_the_offered_button_makes_the_report(match, otis, signed_in):
    signed_in(otis).post(type_in(otis, "Mae/Ottis").offers[0][1])
    assert match.results.get().said_by == otis


def test_a_wrong_score_gives_way_to_the_tables(match, otis):
    assert "the table’s score of 79–0" in type_in(otis, "Mae/Otis 108-46").text
    assert match.results.get().first_score == 79


def test_a_match_in_play_cannot_be_reported(call, mae, otis):
    call(mae, otis)
    assert "not over yet" in type_in(otis, "Mae/Otis").text


def test_in_no_knock_gin_the_winner_may_report(time, call, mae, otis):
    match = call(mae, otis, data=ruleset_data("no-knock", game_target=25))
    play_out(time, match)
    type_in(mae, "Mae/Otis")
    assert match.results.get().said_by == mae


def test_with_no_report_a_job_collects_the_result_after_a_minute(time, match, mae):
    pass_time(time, 59)
    assert not match.results.exists()
    pass_time(time, 1)
    assert (match.results.get().source, match.results.get().said_by) == (Source.COLLECTED, None)
    assert (
        "Result: Mae/Otis Mae beat Otis by 79 to 0. Collected from the table. No report came."
        in chat_of(mae)
    )


def test_a_report_racing_the_job_gives_one_result_and_no_lock_error(time, match, mae, otis):
    time.advance(59)

    def job():
        time.advance(1)
        deadlines.settle(match.pk)

    refusal, _ = together(lambda: reports.report(match.pk, otis), job)
    assert (match.results.get().source, str(refusal)) in [
        (Source.REPORTED, "None"),
        (Source.COLLECTED, "That match has its result already."),
    ]
    assert sum(line.startswith("Champion") for line in chat_of(mae)) == 1


def test_a_dispute_holds_the_match_for_ten_minutes_at_most(time, match, mae, otis, signed_in):
    assert (
        "Only its players"
        in signed_in(member("Fern")).post(f"/matches/{match.pk}/dispute/", follow=True).text
    )
    assert (
        "Otis disputes that Mae beat Otis by 79 to 0."
        in signed_in(otis).post(f"/matches/{match.pk}/dispute/", follow=True).text
    )
    pass_time(time, 599)
    assert fresh(match).state == MatchState.ENDED
    pass_time(time, 1)
    assert match.results.get().winner.player == mae


@pytest.mark.parametrize(("decision", "champion"), [("uphold", "Mae"), ("award-1", "Otis")])
def test_a_td_rules_on_a_dispute(match, otis, signed_in, decision, champion):
    disputes.dispute(match.pk, otis)
    tess = member("Tess", role=Role.TD)
    td, path = signed_in(tess), f"/reviews/matches/{match.pk}/"
    assert path in td.get(match.tournament.get_absolute_url()).text
    ruling = {"ruling": f"{decision}:{preview(case_of(match), tess, decision).mark}"}
    assert "Give a reason" in td.post(path, ruling).text
    td.post(path, ruling | {"reason": "I looked"})
    assert (fresh(match.tournament).champion.name, match.results.get().source) == (
        champion,
        Source.RULED,
    )
    assert "Tess has ruled on this case" in td.post(path, ruling | {"reason": "Again"}).text


def test_staff_never_rule_on_their_own_match(time, call, mae, signed_in):
    td = member("Tess", role=Role.TD)
    match = call(mae, td)
    play_out(time, match)
    disputes.dispute(match.pk, td)
    with pytest.raises(Refusal, match="never rule on their own match"):
        rulings.rule(case_of(match).pk, td, "award-1", "Mine")
    signed_in(td).post(f"/matches/{match.pk}/ruling/", {"ruling": "award-1", "reason": "Mine"})
    assert not match.results.exists()


@given(st.text(alphabet="ab /\\*-19(g", max_size=20))
def test_any_line_is_read_as_two_names_or_not_at_all(text):
    for reading in readings(text):
        assert not set(reading.winner + reading.nonwinner) & {"/", "\\"}


def test_words_after_a_report_are_posted_as_chat_too(match, otis):
    assert type_in(member("Fern"), "Mae/Otis gg").author.name == "Fern"
    assert type_in(otis, "Mae/Otis well played").text == "Mae/Otis well played"
    assert match.results.get().said_by == otis


def test_only_its_author_can_close_a_dispute_by_reporting(match, mae, otis):
    disputes.dispute(match.pk, mae)
    assert "Mae disputes that result" in type_in(otis, "Mae/Otis").text
    type_in(mae, "Mae/Otis")
    assert (
        "Report: Mae/Otis Mae beat Otis by 79 to 0. Reported by Mae. The dispute is withdrawn."
        in chat_of(otis)
    )


def test_a_late_dispute_loses_to_the_deadline_before_any_job_has_run(time, match, otis):
    time.advance(60)
    with pytest.raises(Refusal, match="has its result already"):
        disputes.dispute(match.pk, otis)


def test_the_winner_of_the_final_keeps_the_title_on_leaving(time, match, mae):
    joining.withdraw(match.tournament.pk, mae)
    pass_time(time, 60)
    assert fresh(match.tournament).champion == mae
