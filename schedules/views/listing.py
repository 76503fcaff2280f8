from django.http import HttpRequest, HttpResponse

from harvestview.lib.web.filters import FilterForm
from harvestview.lib.web.views import paginate, render_page, shows
from schedules.filters import ScheduleSearch
from schedules.models import Schedule
from schedules.reports import history
from schedules.views.progress import next_look, progress_of


@shows("schedules.view_schedule")
def schedule_list(request: HttpRequest) -> HttpResponse:
    filters = FilterForm(ScheduleSearch, request.GET)
    schedules = Schedule.objects.select_related("revision").defer("revision__run", "revision__targets")
    page = paginate(request, filters.apply(schedules.order_by("-created_at", "id")))
    latest = progress_of(list(history.latest(Schedule.objects.filter(id__in=[schedule.id for schedule in page]))))
    by_schedule = {progress.occurrence.schedule_id: progress for progress in latest}
    context = {
        "filters": filters,
        "page": page,
        "rows": [(schedule, by_schedule.get(schedule.id)) for schedule in page],
        "poll": next_look(latest, page),
    }
    return render_page(request, "schedules/list.html", context, fragment="schedules/_list.html")
