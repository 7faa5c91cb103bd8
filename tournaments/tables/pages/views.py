from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.players.access import asker
from tournaments.rulesets import posted
from tournaments.tables.pages import commands
from tournaments.tables.pages.page import TablePage
from tournaments.tables.playing import play
from tournaments.toolkit.posts import form_page, refusals_shown


@never_cache
@form_page
def table(request: HttpRequest, table_id: int) -> HttpResponse:
    page = TablePage(asker(request), table_id)
    context: dict[str, object] = {
        "live": page,
        "table": page.table,
        "variations": posted.variations(page.table.ruleset.options),
    }
    if request.method == "POST":
        with refusals_shown(request):
            try:
                commands.perform(table_id, page.player, request.POST.dict())
            except play.Question as question:
                return render(request, "tables/page.html", context | {"question": question})
            return redirect(page.table)
        if unsent := request.POST.get("text"):
            return render(request, "tables/page.html", context | {"unsent": unsent})
        return redirect(page.table)
    return render(request, "tables/page.html", context)


@require_POST
def sit_down(request: HttpRequest, table_id: int) -> HttpResponse:
    page = TablePage(asker(request), table_id)
    with refusals_shown(request):
        play.sit_down(table_id, page.player)
    return redirect(page.table)
