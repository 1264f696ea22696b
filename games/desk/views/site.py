from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.desk.figures import charts, plots
from games.desk.models.figures import DAYS_KEPT
from games.desk.views.access import staff_only
from games.upkeep import backups


@staff_only
@require_safe
def site(request: HttpRequest) -> HttpResponse:
    lengths = {30: _("30 days"), 90: _("90 days"), DAYS_KEPT: _("A year")}
    length = next((one for one in lengths if str(one) == request.GET.get("days")), 30)
    period = charts.Period(length)
    context = {
        "lengths": lengths,
        "length": length,
        "height": plots.HEIGHT,
        "dates": [period.days[0], period.days[length // 2], period.days[-1]],
        "date_format": "M Y" if length == DAYS_KEPT else "j M",
        "counted_at": period.counted_at,
        "tiles": charts.tiles(period),
        "visitors": charts.of_visitors(period),
        "rulesets": charts.of_rulesets(period),
        "server": charts.of_server(period),
        "backups": backups.status(),
    }
    return render(request, "desk/site.html", context)
