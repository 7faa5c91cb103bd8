from django.http import HttpResponse
from django.utils.http import content_disposition_header


def as_download(response: HttpResponse, name: str) -> HttpResponse:
    """Have the browser save the response as a file of this name."""
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
