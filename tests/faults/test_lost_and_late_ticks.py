"""Beat's ticks may be lost, late or doubled, because only the stored deadline counts."""

from tests.support.club import called, run_jobs, started, together
from tournaments.events.models import Result
from tournaments.events.results import elsewhere, reports
from tournaments.events.tasks import chase_matches_elsewhere
from tournaments.notices.models import Notice
from tournaments.reviews.models import Case
from tournaments.tables.playing import play
from tournaments.tables.tasks import enforce_boot_timers


def test_a_no_show_whose_ticks_were_all_lost_is_settled_once_by_the_next(time, mae, otis):
    tournament = started([mae, otis])
    play.sit_down(called(tournament)[0].table_id, mae)
    time.advance(11 * 60)
    told_before = Notice.objects.filter(player=otis).count()
    together(enforce_boot_timers.run, enforce_boot_timers.run)
    run_jobs()
    assert (Result.objects.get().ending, Case.objects.count()) == ("no-show", 1)
    assert Notice.objects.filter(player=otis).count() == told_before + 1


def test_a_report_racing_a_no_show_gives_one_outcome_and_no_lock_error(time, event):
    match = event("AB", venue="site").match("A", "B")
    elsewhere.opponent_missing(match.pk, match.first.player)
    time.advance(10 * 60)
    refusal, _ = together(
        lambda: reports.report(match.pk, match.second.player, match.second),
        chase_matches_elsewhere.run,
    )
    assert Result.objects.get().ending == "no-show"
    assert "has its result already" in str(refusal)
