import pytest

from gin import Refusal
from tests.support.club import casual_terms, chat_of, fresh, member, members, together
from tests.support.event import named
from tests.support.pages import words_in
from tests.support.standings import accepted, ladder, ratings
from tournaments.audit.models import Action
from tournaments.lobby.page import LobbyPage
from tournaments.players.house import house_players
from tournaments.rulesets.themes import STANDARD, theme
from tournaments.standings import challenges
from tournaments.standings.models import Challenge
from tournaments.tables.playing import play


def says(player, text):
    LobbyPage(player).act({"action": "say", "text": text})


def test_a_challenge_is_made_accepted_and_reported_by_the_nonwinner(mae, otis, signed_in):
    hers, his = signed_in(mae), signed_in(otis)
    path = hers.post(f"/players/{otis.pk}/challenge/", {"theme": "evil-gin"}).url
    assert "Answer Mae" in words_in(his.get("/standings/").text)
    assert "Only Otis can accept" in hers.post(f"{path}accept/", follow=True).text
    assert "has not accepted" in hers.post(path, follow=True).text
    his.post(f"{path}accept/")
    assert 'value="evil-gin" selected' in hers.get("/games/new/?theme=evil-gin").text
    assert "Give both scores" in hers.post(path, {"first_score": 88}).text
    page = hers.post(path, {"first_score": 88, "second_score": 104}, follow=True)
    assert "Otis beat Mae by 104 to 88" in page.text
    assert (ladder(), ratings()) == ("Otis", {"Otis": 1530, "Mae": 1470})
    assert "That challenge is over" in his.post(path, follow=True).text


def test_nobody_else_can_answer_or_report_it(mae, otis, tess):
    challenge = accepted(mae, otis)
    for act in (challenges.accept, challenges.call_off, challenges.report):
        with pytest.raises(Refusal, match="not yours"):
            act(challenge.pk, tess)


def test_the_nonwinner_can_type_the_report_and_the_winner_cannot(mae, otis):
    challenge = accepted(mae, otis)
    says(mae, "Mae/Otis")
    assert "The nonwinner reports a challenge, so ask Otis to." in chat_of(mae)
    assert ladder() == ""
    says(otis, "mae / otis 101-40")
    assert fresh(challenge).in_words == "Mae beat Otis by 101 to 40"


def test_a_typed_report_goes_to_their_tournament_match_first(event):
    challenge, night = accepted(named("A"), named("B")), event("AB")
    says(named("B"), "A/B")
    assert (night.results.count(), fresh(challenge).winner) == (1, None)


def test_a_report_can_be_undone_by_its_sender_for_ten_minutes(time, mae, otis):
    challenge = accepted(mae, otis)
    challenges.report(challenge.pk, mae)
    assert ladder() == "Otis"
    with pytest.raises(Refusal, match="Only whoever"):
        challenges.undo(challenge.pk, otis)
    challenges.undo(challenge.pk, mae)
    assert (ladder(), ratings()) == ("", {})
    challenges.report(challenge.pk, otis)
    time.advance(600)
    with pytest.raises(Refusal, match="no longer be undone"):
        challenges.undo(challenge.pk, otis)
    assert ladder() == "Mae"


def test_a_td_enters_overturns_and_strikes_out_a_result(time, mae, otis, tess, signed_in):
    challenge = accepted(mae, otis)
    time.advance(15 * 24 * 3600)
    with pytest.raises(Refusal, match="has lapsed"):
        challenges.report(challenge.pk, otis)
    for winner, expected in ((mae.pk, "Mae"), (otis.pk, "Otis"), ("nobody", "")):
        ruling = {"winner": winner, "reason": "I asked them"}
        signed_in(tess).post(f"/challenges/{challenge.pk}/rule/", ruling)
        assert ladder() == expected
    logged = Action.objects.filter(verb="ruled-on-challenge").order_by("pk")
    assert [each.before for each in logged] == ["Lapsed", "Mae beat Otis", "Otis beat Mae"]


def test_staff_never_rule_on_their_own_challenge(mae, tess):
    with pytest.raises(Refusal, match="their own"):
        challenges.rule(accepted(mae, tess).pk, tess, tess, None, "I won")


def test_only_another_member_who_can_answer_is_challenged(mae):
    for other in (mae, *house_players(1), member("Gus", is_guest=True)):
        with pytest.raises(Refusal, match=r"other than yourself|cannot be challenged"):
            challenges.make(mae, other, STANDARD)


def test_a_pair_has_one_open_challenge_until_it_lapses(time, mae, otis):
    refusals = together(
        lambda: challenges.make(mae, otis, STANDARD), lambda: challenges.make(otis, mae, STANDARD)
    )
    assert refusals.count(None) == 1
    time.advance(14 * 24 * 3600)
    challenges.make(mae, otis, STANDARD)
    assert [each.state for each in Challenge.objects.all()] == ["offered", "closed"]


def test_nobody_can_challenge_the_whole_club(mae):
    *five, sixth = members(6)
    first, *_ = [challenges.make(mae, each, STANDARD) for each in five]
    with pytest.raises(Refusal, match="5 challenges unanswered"):
        challenges.make(mae, sixth, STANDARD)
    challenges.call_off(first.pk, five[0])
    assert challenges.make(mae, sixth, STANDARD).opponent == sixth


def test_someone_who_keeps_declining_is_left_alone_for_a_day(time, mae, otis):
    for _ in range(3):
        challenges.call_off(challenges.make(mae, otis, STANDARD).pk, otis)
    with pytest.raises(Refusal, match="enough for one day"):
        challenges.make(mae, otis, STANDARD)
    time.advance(24 * 3600)
    assert challenges.make(mae, otis, STANDARD).opponent == otis


def test_each_step_is_told_on_any_page_and_the_nonwinner_of_a_game_is_asked_to_report(
    time, rig, mae, otis, signed_in
):
    def home_of(player):
        return words_in(signed_in(player).get("/").text)

    challenge = challenges.make(mae, otis, STANDARD)
    assert "Mae challenges you to a ladder match of Plain Gin." in home_of(otis)
    challenges.accept(challenge.pk, otis)
    assert "challenges you" not in home_of(otis)
    assert "Otis has accepted your challenge." in home_of(mae)
    play.concede(play.open_casual_table(casual_terms(), mae, otis).pk, otis, confirmed=True)
    assert "If that game with Mae was your challenge, please report it." in home_of(otis)


def test_a_challenge_is_not_won_with_the_lower_score(mae, otis, tess, signed_in):
    challenge = accepted(mae, otis)
    page = signed_in(mae).post(
        challenge.get_absolute_url(), {"first_score": 110, "second_score": 72}
    )
    assert "Otis cannot have won with 72 against 110" in page.text
    says(mae, "Otis/Mae 72-110")
    assert "Otis cannot have won with 72 against 110" in chat_of(mae)[-1]
    with pytest.raises(Refusal, match="cannot have won"):
        challenges.rule(challenge.pk, tess, otis, (72, 110), "I heard")
    assert (fresh(challenge).state, chat_of(otis)) == ("accepted", [])


def test_an_evil_six_wins_a_challenge_and_says_so(mae, otis):
    challenge = challenges.make(mae, otis, theme("evil-gin"))
    challenges.accept(challenge.pk, otis)
    challenges.report(challenge.pk, mae, (40, 46))
    assert fresh(challenge).in_words == "Otis beat Mae, whose score of 46 loses in Evil Gin"


def test_an_unlikely_score_in_a_challenge_is_asked_about(mae, otis, signed_in):
    challenge, data = accepted(mae, otis), {"first_score": 70, "second_score": 1050}
    assert "Is that right?" in signed_in(mae).post(challenge.get_absolute_url(), data).text
    signed_in(mae).post(challenge.get_absolute_url(), data | {"sure-70-1050": "on"})
    assert fresh(challenge).score == (1050, 70)


def test_a_typed_report_of_a_challenge_is_read_like_any_other(mae, otis):
    challenge = accepted(mae, otis)
    says(mae, "Ottis/Mae")
    assert (
        "Mae is playing Otis, not “Ottis”. The report for your match is Otis/Mae"
        in chat_of(mae)[-1]
    )
    assert chat_of(otis) == []
    says(mae, "** otis // MAE good game")
    assert fresh(challenge).winner == otis


def test_correcting_only_a_challenges_winner_offers_its_score_again(mae, otis, tess, signed_in):
    challenge, td = accepted(mae, otis), signed_in(tess)
    challenges.report(challenge.pk, mae, (104, 88))
    path = f"{challenge.get_absolute_url()}rule/"
    offered = td.get(path).context["form"].initial
    assert offered == {"winner": otis.pk, "first_score": 88, "second_score": 104}
    page = td.post(path, offered | {"winner": mae.pk, "reason": "Wrong way round"}).text
    assert "Mae cannot have won with 88 against 104" in page
    assert fresh(challenge).score == (104, 88)


def test_a_declined_challenge_takes_no_result(mae, otis, tess, signed_in):
    declined = challenges.make(mae, otis, STANDARD)
    challenges.call_off(declined.pk, otis)
    assert "Enter a result" not in signed_in(tess).get(declined.get_absolute_url()).text
    with pytest.raises(Refusal, match="has not accepted"):
        challenges.rule(declined.pk, tess, mae, None, "I heard")
    ducked = accepted(mae, otis)
    challenges.call_off(ducked.pk, otis)
    assert "Enter a result" in signed_in(tess).get(ducked.get_absolute_url()).text
