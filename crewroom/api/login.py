"""Logging in and out, and registering. These are plain pages, because only a route can set an HttpOnly cookie."""

import threading
from urllib.parse import parse_qsl, urlencode

from jinja2 import Environment, PackageLoader
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from crewroom.accounts import COOKIE_SECONDS, PASSWORD_LENGTHS, Accounts, LoginRefused
from crewroom.api.forms import Form, form_route
from crewroom.api.gate import COOKIE, PAGE_NAME, query_to_keep
from crewroom.errors import CrewroomError

_templates = Environment(loader=PackageLoader("crewroom.api"), autoescape=True)
_hashing = threading.Semaphore(2)  # Each hash takes 64 MB.


def _log_in_or_register(request: Request, form: Form) -> Response:
    accounts = Accounts(request.state.database)
    is_registering = request.scope["path"] == "/register"
    if is_registering and not accounts.registration_is_open():
        return _form_page(request, form, "Registration is closed. Ask an admin for an account.", 403)
    if request.method != "POST":
        return _redirect_to_the_page(request) if request.state.user else _form_page(request, form)

    authenticate = accounts.add if is_registering else accounts.log_in
    try:
        with _hashing:
            user = authenticate(form.get("name", ""), form.get("password", ""))
        secret = accounts.issue(user, "cookie")
    except LoginRefused as error:
        return _form_page(request, form, str(error), 429 if error.wait_seconds else 401)
    except CrewroomError as error:
        return _form_page(request, form, str(error), 400)

    # Behind a proxy, only the Origin says that the browser speaks HTTPS.
    is_https = request.url.is_secure or request.headers.get("origin", "").startswith("https:")
    response = _redirect_to_the_page(request)
    response.set_cookie(COOKIE, secret, COOKIE_SECONDS, httponly=True, secure=is_https)
    return response


def _log_out(request: Request) -> Response:
    Accounts(request.state.database).log_out(request.cookies.get(COOKIE, ""))
    response = RedirectResponse("/login", 303)
    response.delete_cookie(COOKIE)
    return response


def _redirect_to_the_page(request: Request) -> Response:
    """To the one that was asked for before the login."""
    query = dict(parse_qsl(query_to_keep(request).removeprefix("?")))
    page = query.pop("page", "")
    path = f"/{page}" if PAGE_NAME.fullmatch(page) else "/"
    return RedirectResponse(f"{path}?{urlencode(query)}".rstrip("?"), 303)


def _form_page(request: Request, form: Form, problem: str = "", status: int = 200) -> Response:
    accounts = Accounts(request.state.database)
    is_open = accounts.registration_is_open()
    page = _templates.get_template("login.html").render(
        is_registering=is_open and request.scope["path"] == "/register",
        is_open=is_open,
        has_accounts=accounts.exist(),
        name=form.get("name", ""),
        query=request.url.query,
        problem=problem,
        shortest=PASSWORD_LENGTHS[0],
    )
    return HTMLResponse(page, status)


LOGIN_ROUTES = [
    form_route("/login", _log_in_or_register),
    form_route("/register", _log_in_or_register),
    Route("/logout", _log_out, methods=["POST"]),
]
