"""The application: routes, failures and the guard around them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from legenda import __version__
from legenda.errors import LegendaError, LibraryError, ModelError, NotFoundError, StaleError
from legenda.library.queries.library_queries import LibraryQueries
from legenda.web.context import Served
from legenda.web.guard import Guard
from legenda.web.jobs.queue import Jobs
from legenda.web.rendering import STATIC
from legenda.web.routes import (
    api,
    api_library,
    api_page,
    api_review,
    api_search,
    curating,
    figures,
    pages,
    review,
    search,
    session,
    sources,
    tools,
)
from legenda.web.schemas import Failure
from legenda.web.sign_in import AccessToken

_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "The request is wrong, or is refused."},
    503: {"model": Failure, "description": "The library or a model cannot be used."},
}


def create_app(
    library: LibraryQueries, *, read_only: bool = False, token: str | None = None
) -> ASGIApp:
    served = Served(
        library, read_only, None if token is None else AccessToken(token), Jobs(library)
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        yield
        served.jobs.announce_unfinished()

    app = FastAPI(
        lifespan=lifespan,
        title="Legenda",
        version=__version__,
        summary="Search, read, fill and review one library.",
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,  # It would name a scheme and a host, which a proxy changes.
        # Otherwise OpenTelemetry settings meant for other programs would export users' queries.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.served = served
    # A router is built when a request first passes it, and a program asks sooner than a person.
    for module in (api_search, api, api_library, api_review):
        app.include_router(module.router, prefix="/api", responses=_FAILURES)
    for module in (pages, figures, sources, search, review, curating, tools, session, api_page):
        app.include_router(module.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))

    def refuse(request: Request, status: int, message: str) -> Response:
        if request.scope["path"].startswith("/api/"):
            return JSONResponse({"detail": message}, status)
        if status == 401:
            is_wrong = "token" in request.query_params
            return served.answering(request).page("sign_in.html", status=401, is_wrong=is_wrong)
        return served.page("failure.html", status=status, code=status, message=message)

    def explain(request: Request, error: Exception) -> Response:
        status, message = _status_and_message(error)
        answer = refuse(request, status, library.without_paths(message))
        answer.headers.update(getattr(error, "headers", None) or {})
        return answer

    for failure in (LegendaError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(failure, explain)
    return Guard(app, served.token, refuse)


def _status_and_message(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
            return 422, " ".join(faults).encode(errors="replace").decode()
        case NotFoundError():
            return 404, str(error)
        case StaleError():
            return 409, str(error)
        case LibraryError() | ModelError():
            return 503, str(error)
        case LegendaError():
            return 400, str(error)
    return 500, "Legenda failed. The terminal that runs `legenda serve` has the details."
