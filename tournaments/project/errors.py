from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponseBadRequest
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponseBadRequest:
    """Drawn without the request, since reading it is what failed."""
    too_big = isinstance(exception, RequestDataTooBig)
    context = {"most_bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE} if too_big else {}
    return HttpResponseBadRequest(render_to_string("400.html", context))
