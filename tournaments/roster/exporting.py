"""The roster as a spreadsheet that imports back unchanged."""

from tournaments.club.models import Club
from tournaments.players.models import Player
from tournaments.roster import plans
from tournaments.roster.reading.columns import Field
from tournaments.toolkit.spreadsheets import Spreadsheet

_WIDTHS = {
    Field.NAME: 26,
    Field.FULL_NAME: 30,
    Field.EMAIL: 34,
    Field.NUMBER: 16,
    Field.RATING: 8,
    Field.JOINED: 12,
}


def roster() -> Spreadsheet:
    zone = Club.objects.get().zone
    rows = ([each.name, *plans.stored(each, zone).values()] for each in Player.objects.members())
    return Spreadsheet("Roster", {field.label: width for field, width in _WIDTHS.items()}, rows)
