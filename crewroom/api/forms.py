"""Routes for plain HTML pages, which may post a form."""

from collections.abc import Callable, Collection
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

Form = dict[str, str]


def form_route(
    path: str, handle: Callable[[Request, Form], Response], methods: Collection[str] = ("GET", "POST")
) -> Route:
    """A route whose `handle` gets the fields of any posted form, and runs on a thread so that it may block."""

    async def endpoint(request: Request) -> Response:
        body = await request.body()
        form = dict(parse_qsl(body.decode(errors="replace")))
        return await run_in_threadpool(handle, request, form)

    return Route(path, endpoint, methods=methods)
