from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.operations import health


@login_not_required
@require_safe
@never_cache
def health_report(request: HttpRequest) -> JsonResponse:
    """With ?web it leaves out the jobs, whose trouble is no reason to shun this process."""
    findings = health.of_web() if "web" in request.GET else health.of_everything()
    is_well = not any(finding.trouble for finding in findings)
    checks = {finding.part: finding.trouble or "ok" for finding in findings}
    return JsonResponse({"ok": is_well, "checks": checks}, status=200 if is_well else 503)
