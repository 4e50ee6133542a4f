"""Logging in and out, and registering. Plain pages, because only a route can set an HttpOnly cookie."""

import threading
from urllib.parse import parse_qsl

from jinja2 import Environment, PackageLoader
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from crewroom.accounts import COOKIE_SECONDS, PASSWORD_LENGTHS, Accounts, LoginRefused
from crewroom.api.gate import COOKIE, destination
from crewroom.errors import CrewroomError

_templates = Environment(loader=PackageLoader("crewroom.api"), autoescape=True)
_hashing = threading.Semaphore(2)  # Each hash takes 64 MB.


async def _log_in_or_register(request: Request) -> Response:
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    return await run_in_threadpool(_answer, request, form)


def _answer(request: Request, form: dict[str, str]) -> Response:
    accounts, chat = Accounts(request.state.database), RedirectResponse(f"/{destination(request)}", 303)
    is_registering, is_open = request.scope["path"] == "/register", accounts.registration_is_open()
    name, password, problem, status = form.get("name", ""), form.get("password", ""), "", 200
    if is_registering and not is_open:
        is_registering, problem, status = False, "Registration is closed. Ask an admin for an account.", 403
    elif request.method == "POST":
        try:
            with _hashing:
                user = accounts.add(name, password) if is_registering else accounts.log_in(name, password)
            secret, is_https = accounts.issue(user, "cookie"), request.headers.get("origin", "").startswith("https:")
            chat.set_cookie(COOKIE, secret, COOKIE_SECONDS, httponly=True, secure=is_https or request.url.is_secure)
            return chat
        except LoginRefused as error:
            problem, status = str(error), 429 if error.wait_seconds else 401
        except CrewroomError as error:
            problem, status = str(error), 400
    elif request.state.user:
        return chat
    page = _templates.get_template("login.html").render(
        is_registering=is_registering,
        is_open=is_open,
        has_accounts=accounts.exist(),
        name=name,
        query=request.url.query,
        problem=problem,
        shortest=PASSWORD_LENGTHS[0],
    )
    return HTMLResponse(page, status)


def _log_out(request: Request) -> Response:
    Accounts(request.state.database).log_out(request.cookies.get(COOKIE, ""))
    response = RedirectResponse("/login", 303)
    response.delete_cookie(COOKIE)
    return response


LOGIN_ROUTES = [
    Route("/login", _log_in_or_register, methods=["GET", "POST"]),
    Route("/register", _log_in_or_register, methods=["GET", "POST"]),
    Route("/logout", _log_out, methods=["POST"]),
]
