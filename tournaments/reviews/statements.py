"""What a player adds to a case: words and screenshots, alone or with an appeal."""

from collections.abc import Sequence

from gin import Refusal
from tournaments.events.results import answers, cases
from tournaments.players.models import Player
from tournaments.reviews.images import Picture
from tournaments.reviews.models import Case, CaseState, Screenshot

MOST_STATEMENTS = 10
MOST_SCREENSHOTS = 6


def appeal(case_id: int, player: Player, text: str, pictures: Sequence[Picture] = ()) -> None:
    with answers.locked_case(case_id) as case:
        is_late = case.state == CaseState.CLOSED
        answers.appeal(case, answers.party_of(case, player))
        _store(case, player, text, pictures, is_appeal=True, is_late=is_late)


def add(case_id: int, player: Player, text: str, pictures: Sequence[Picture]) -> None:
    with answers.locked_case(case_id) as case:
        answers.party_of(case, player)
        if not are_taken(case):
            raise Refusal("This case is over, so nothing can be added to it.")
        _store(case, player, text, pictures)
        cases.save(case)


def are_taken(case: Case) -> bool:
    is_over = case.state == CaseState.FINAL or case.is_overtaken
    return case.state == CaseState.OPEN or not is_over


def _store(
    case: Case, player: Player, text: str, pictures: Sequence[Picture], **flags: bool
) -> None:
    theirs = case.statements.filter(author=player)
    # Appeals are counted by themselves, so that a player who has said much can still make one.
    if theirs.filter(**flags).count() >= MOST_STATEMENTS:
        raise Refusal(f"Each side can add at most {MOST_STATEMENTS} statements.")
    if Screenshot.objects.filter(statement__in=theirs).count() + len(pictures) > MOST_SCREENSHOTS:
        raise Refusal(f"Each side can add at most {MOST_SCREENSHOTS} screenshots.")
    statement = case.statements.create(author=player, text=text, **flags)
    for picture in pictures:
        statement.screenshots.create(content_type=picture.content_type, image=picture.content)
