"""Model cards from the Hugging Face hub (https://huggingface.co/docs/hub/api)."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from legenda.errors import InputError
from legenda.models import hub as settings
from legenda.models.cache import is_offline
from legenda.readers.hub_models import hub_model
from legenda.readers.options import Item
from legenda.readers.remote.service import OutageError, Reply, Service
from legenda.records import Paper, Problem

DEFAULT_LIMIT = 100
POPULAR_LIMIT = 20
"""For all tasks that makes some 1,100 requests, and the hub allows 3,000 in five minutes."""

_PAGE_SIZE = 100
_PROPERTIES = ("pipeline_tag", "library_name", "tags", "safetensors", "createdAt", "downloads")
_NAME = re.compile(r"(?:\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
_LOG_IN = "run `hf auth login` or set HF_TOKEN"
_GATED = f"the model is gated. Accept its terms on the hub, and {_LOG_IN}."
_NOT_FOUND = f"the hub has no such model, or it is private. Check the name, or {_LOG_IN}."
_NO_LISTS = "Check your proxy and HF_ENDPOINT, or add models by name, as hf:ORG/NAME."


def hub_service() -> Service:
    return Service("Hugging Face", token=settings.token().secret)


def read(hub: Service, name: str, limit: int | None) -> Iterator[Item]:
    if not _NAME.fullmatch(name):
        raise InputError("write a model as hf:ORG/NAME, or a task as hf:task/TASK.")
    if is_offline():
        raise InputError("HF_HUB_OFFLINE is set. Unset it to fetch from the hub.")
    endpoint = settings.endpoint()
    with closing(hub):
        listing, _, task = name.partition("/")
        if listing == "popular":
            yield from _popular(hub, endpoint, task, limit or POPULAR_LIMIT)
            return
        if listing == "task":
            models = list(_listing(hub, endpoint, task, limit or DEFAULT_LIMIT))
        else:
            models = [_checked(_answer(hub.get(f"{endpoint}/api/models/{name}")))]
        if not models:
            raise InputError("the hub lists no model for this task. Try hf:task/object-detection.")
        for model in models:
            yield from _model(hub, endpoint, model)


def _listing(hub: Service, endpoint: str, task: str, limit: int) -> Iterator[Mapping[str, Any]]:
    """The task's most downloaded models, page by page along the `Link` header."""
    query = {"pipeline_tag": task, "sort": "downloads", "limit": min(limit, _PAGE_SIZE)}
    reply = hub.get(f"{endpoint}/api/models", query | {"expand": _PROPERTIES})
    if reply.status in (403, 404):  # Every other task would be refused too.
        raise hub.give_up(f"the hub refuses to list models (HTTP {reply.status}). {_NO_LISTS}")
    seen: set[str] = set()
    while True:
        page = _answer(reply)
        models = map(_checked, page if isinstance(page, list) else [None])
        # A model can move to the next page while the pages are being read.
        fresh = {model["id"]: model for model in models if model["id"] not in seen}
        yield from list(fresh.values())[: limit - len(seen)]
        seen |= fresh.keys()
        if not fresh or len(seen) >= limit or reply.next_page is None:
            return
        # Only the query is taken: mirrors pass on the hub's own links, and the token must stay.
        reply = hub.get(f"{endpoint}/api/models?{urlsplit(reply.next_page).query}")


def _answer(reply: Reply) -> Any:
    if reply.status != 200:
        raise InputError(_refusal(reply))
    return reply.json()


def _refusal(reply: Reply) -> str:
    if reply.headers.get("X-Error-Code") == "GatedRepo":
        return _GATED
    if reply.status == 401 and (token := settings.token()).secret:
        return f"the hub rejected the token in {token.origin}. Make a new one, and {_LOG_IN}."
    if reply.status in (401, 404):  # Without a token, a missing model is a 401.
        return _NOT_FOUND
    return f"the hub answered with HTTP {reply.status}. {reply.headers.get('X-Error-Message', '')}"


def _checked(model: object) -> Mapping[str, Any]:
    if isinstance(model, dict) and _NAME.fullmatch(str(model.get("id", ""))):
        return model
    raise InputError("the reply describes no model. Check HF_ENDPOINT.")


def _model(hub: Service, endpoint: str, model: Mapping[str, Any]) -> Iterator[Paper | Problem]:
    """A model whose card cannot be had is still worth listing, by its name and its tags."""
    name = str(model["id"])
    try:
        text = _card_text(hub.get(f"{endpoint}/{name}/resolve/main/README.md"))
    except OutageError:
        raise
    except InputError as error:
        text = ""
        yield Problem("", name, f"only its name and tags are read: {error}", "warning")
    yield replace(hub_model(name, text, model), place=name)


def _popular(hub: Service, endpoint: str, task: str, limit: int) -> Iterator[Paper]:
    """A task's popular models, titled by id. The user named none, so a missing card is no error."""
    for model in _listing(hub, endpoint, task, limit):
        for item in _model(hub, endpoint, model):
            if isinstance(item, Paper):
                yield replace(item, title=item.id)


def _card_text(reply: Reply) -> str:
    if reply.status != 200:
        raise InputError("it has no model card." if reply.status == 404 else _refusal(reply))
    return reply.body.decode(errors="replace")
