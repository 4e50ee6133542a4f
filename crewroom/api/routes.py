"""The HTTP API, mounted at /api: its routers, and how an error becomes a response.

FastAPI publishes the docstrings of routes and models, and makes each operation's id from its function's name.
"""

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from crewroom.api import runs, threads
from crewroom.error_log import log_unexpected
from crewroom.errors import CrewroomError, InputError, NotAllowed, NotFound, WrongState, unknown
from crewroom.publish.worker import has_a_worker
from crewroom.text import without_surrogates

# Subclasses come first. Any other error is a 503.
_STATUSES = {NotAllowed: 403, NotFound: 404, WrongState: 409, InputError: 422}


async def _refuse_unknown_parameters(request: Request) -> None:
    known = [parameter.alias for parameter in request.scope["route"].dependant.query_params]
    for name in request.query_params:
        if name not in known:
            raise InputError(f"The request has an {unknown('parameter', name, known)}")


# FastAPI's own docs page would load its scripts from a CDN.
api = FastAPIOffline(
    title="Crewroom",
    version="1",
    description="Start runs of crews, follow them, and talk to agents. With accounts, send a token: "
    "`crewroom users token NAME` makes one.",
    static_url="/docs/static",
    redoc_url=None,
    swagger_ui_parameters={"validatorUrl": None},
    # The first only documents the token. The gate checks it.
    dependencies=[Depends(HTTPBearer(auto_error=False)), Depends(_refuse_unknown_parameters)],
)
api.include_router(runs.router, tags=["Crews and runs"])
api.include_router(threads.router, tags=["Agents, threads and memories"])


@api.get("/health", tags=["Server"])
def health(request: Request) -> JSONResponse:
    """200 if the database answers and a worker was seen in the last half minute, and else 503. It needs no token."""
    try:
        parts = {"database": True, "worker": has_a_worker(request.state.database)}
    except CrewroomError:
        parts = {"database": False, "worker": False}
    is_well = all(parts.values())
    return JSONResponse({"status": "ok" if is_well else "failing", **parts}, 200 if is_well else 503)


@api.exception_handler(CrewroomError)
def _error_response(_request: Request, error: CrewroomError) -> JSONResponse:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503)
    detail = without_surrogates(str(error))  # It may quote the request.
    return JSONResponse({"detail": detail}, status)


@api.exception_handler(Exception)
def _unexpected_error_response(_request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": without_surrogates(log_unexpected(error))}, 500)


@api.exception_handler(RequestValidationError)
def _validation_error_response(request: Request, error: RequestValidationError) -> JSONResponse:
    """Give the problems as one sentence, and without FastAPI's echo of what was sent."""
    problems = []
    for problem in error.errors()[:5]:
        location = ".".join(map(str, problem["loc"]))
        problems.append(f"{location[:100]}: {problem['msg']}")
    return _error_response(request, InputError(f"Bad request. {'; '.join(problems)}."))
