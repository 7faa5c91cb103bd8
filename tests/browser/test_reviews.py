import pytest
from playwright.sync_api import expect

from gin.moves import parse_move
from tests.support.axe import grave_findings
from tests.support.cases import SETS_ONLY, disqualified
from tests.support.club import pass_time, ruleset_data
from tests.support.event import named
from tests.support.layout import sideways_overflow
from tests.support.person import PHONE, TABLET
from tests.support.ways import by_buttons
from tournaments.reviews import statements

THREES = {"first": "5s 5h 5d Qh Qc Qd 2d 2h 2s Kh", "second": "As 3c 3h 4c 6h 6c 7h 8c 9h 9d"}


def goes_gin_with_the_upcard(player):
    player.page.click("#take")
    player.sees("Your turn to discard")
    by_buttons(player.hand, parse_move("knock Kh"))


def test_from_a_run_through_dq_appeal_and_overturn_to_a_champion(time, rig, event, ada, visit):
    event(["Lark", "Hazel"], venue="upcard", data=ruleset_data("threes-a-crowd", game_target=25))
    admin = visit(ada, "/reviews/")
    lark, hazel = visit(named("Lark"), "/lobby/", **TABLET), visit(named("Hazel"), "/lobby/")

    def both_sit_down():
        for player in (lark, hazel):
            player.sees("Your match is called")
            with player.page.expect_navigation():
                player.sits_down()
        pass_time(time, 10, [named("Lark"), named("Hazel")])

    both_sit_down()
    goes_gin_with_the_upcard(lark)
    lark.press("Go gin anyway")
    lark.sees("You were disqualified")
    hazel.sees("unless it is appealed")
    lark.press("Appeal")
    lark.page.get_by_label("What happened?").fill("I meant to press Discard.")
    lark.press("Add this to the case")

    admin.sees("Needs a ruling · holds play for", "#queue")
    admin.press("Automatic DQ: Lark")
    admin.sees("“I meant to press Discard.”")
    admin.sees("The warning was shown")
    expect(admin.page.locator(".meld--offends")).to_have_count(2)
    admin.fill(reason="A slip of the finger")
    admin.press("Overturn and resume")
    lark.sees("“A slip of the finger”")
    hazel.sees("Ada’s reason: A slip of the finger")

    rig(**THREES, upcard="5c")
    both_sit_down()
    goes_gin_with_the_upcard(lark)
    hazel.press("Report Lark/Hazel")
    hazel.sees("Champion: Lark wins Test Night!", "#chat")


def test_a_first_round_result_is_overturned_after_later_matches(time, rig, event, ada, visit):
    night = event("ABCDEFGH", "double-elimination", **SETS_ONLY)
    case = disqualified(time, night.match("A", "H"))
    pass_time(time, 120)
    night.favourites_win(rounds=2)
    elsewhere = [night.match(*pair).results.get().pk for pair in ("BG", "CF", "BC", "FG", "DE")]
    hers = visit(named("A"), "/lobby/")
    hers.press("See the case")
    hers.sees("an appeal holds nothing up")
    hers.page.get_by_label("What happened?").fill("The table was set to the wrong theme.")
    hers.press("Send my appeal")
    onlooker = visit(named("B"), night.tournament.get_absolute_url())

    admin = visit(ada, case.get_absolute_url())
    admin.sees("A’s late appeal")
    admin.press("See what each ruling would do")
    award = admin.page.locator(".decision .prose", has_text="If you award it")
    expect(award).to_contain_text(
        "This voids H v D (Winners’ semi-final), A v E (Nonwinners’ round 1)."
    )
    with admin.page.context.expect_page() as opened:
        award.get_by_role("link").click()
    expect(opened.value.locator("#match-5")).to_contain_text("1 A 4 D", use_inner_text=True)
    assert night.match("H", "D").state == "done"
    admin.fill(reason="The theme was posted wrongly")
    admin.press("Award it to A")
    admin.sees("Ruled by an admin")

    expect(onlooker.page.locator("#match-1 .box__row--won")).to_contain_text("A")
    assert (night.calls, night.results.filter(pk__in=elsewhere).count()) == (["AD", "EH"], 5)
    night.favourites_win()
    admin.press("Reviews")
    admin.press("Review Test Night")
    admin.sees("A beat H. Ruled by Ada")
    admin.press("Certify the result")
    admin.sees("Certified by Ada")
    onlooker.sees("A is the champion")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_its_pages_fit_and_axe_finds_nothing_serious(time, rig, event, ada, visit, device):
    names = ["W" * 24, "B", "C", "M" * 24]
    night = event(names, **SETS_ONLY)
    case = disqualified(time, night.match(names[0], names[3]))
    subject = visit(named(names[0]), "/tournaments/", **device)
    admin = visit(ada, "/reviews/", **device)
    pages = [(subject, "/tournaments/"), (subject, case.get_absolute_url()), (admin, "/reviews/")]
    pages += [(admin, case.get_absolute_url()), (admin, f"{case.get_absolute_url()}?deciding")]
    pages += [(admin, f"/reviews/tournaments/{night.pk}/")]
    for number, (reader, path) in enumerate(pages):
        if number == 2:
            statements.appeal(case.pk, named(names[0]), "x" * 300)
        reader.page.goto(path)
        assert (path, sideways_overflow(reader), grave_findings(reader)) == (path, 0, [])
