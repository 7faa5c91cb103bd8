from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, path

from tournaments.api import views
from tournaments.api.v1 import api

_routes, _app, _namespace = api.urls
for _route in _routes:
    assert isinstance(_route, URLPattern)
    # The API checks for itself, so that a program gets a 401 and not the sign-in page.
    _route.callback = login_not_required(_route.callback)
    if _route.name == "openapi-view":
        # Swagger UI's own stylesheet has its icons inline.
        _route.callback = csp_update({"img-src": [SELF, "data:"]})(_route.callback)

urlpatterns = [
    path("api/key/", views.my_key, name="api-key"),
    path("api/v1/", (_routes, _app, _namespace)),
]
