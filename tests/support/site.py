"""The ASGI application of the tests' in-process server."""

from functools import cache

from django.test import override_settings

from tournaments.project import settings as product

_static_files = {}


@cache
def real_application():
    """With the middleware for static files, which the test client goes without."""
    with override_settings(MIDDLEWARE=product.MIDDLEWARE):
        from tournaments.project.asgi import application
    return application


async def application(scope, receive, send):
    """Repeats its first answer for each static file, since every new browser asks for them all."""
    if not (scope.get("method") == "GET" and scope["path"].startswith(product.STATIC_URL)):
        await real_application()(scope, receive, send)
        return
    key = scope["path"], dict(scope["headers"]).get(b"if-none-match")
    answer = _static_files.get(key, [])

    async def keep(message):
        answer.append(message)
        if message["type"] == "http.response.body" and not message.get("more_body"):
            _static_files[key] = answer

    if not answer:
        await real_application()(scope, receive, keep)
    for message in answer:
        await send(message)
