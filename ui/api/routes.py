"""`POST /api/tools/NAME` for each declared tool, and the health check."""

import json
from functools import cache
from importlib.metadata import version
from typing import Any, Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import models_json_schema

from data.errors import InvalidInputError
from tools.access import Caller
from tools.declaration import Tool, all_tools
from tools.results import Arguments, Result
from tools.service import Cairn

# More threads only fight over the interpreter, and starve whichever holds the write lock.
_CALLS_AT_ONCE = 4
_REFERENCE = "#/components/schemas/{model}"


class Failure(BaseModel):
    error: str


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    data: bool = Field(description="Whether anything has been imported.")


@cache
def request_model(tool: Tool) -> type[Arguments]:
    """The tool's arguments, and the student whom an advisor or operator asks about."""
    student = Field(None, description="The student's id. A student's own token needs none.")
    fields: dict[str, Any] = {} if tool.student == "none" else {"student": (str | None, student)}
    return create_model(f"{tool.name}_request", __base__=tool.arguments, **fields)


def token_holder(request: Request) -> Caller:
    if request.state.account is None:
        message = "Send `Authorization: Bearer TOKEN`. `cairn accounts token NAME` makes one."
        raise HTTPException(401, message, {"www-authenticate": "Bearer"})
    caller: Caller = request.state.account.caller
    return caller


def call_tool(cairn: Cairn, caller: Caller, name: str, body: Any) -> Result:
    if not isinstance(body, dict):
        raise InvalidInputError('The body should be a JSON object, such as {"course": "CS 225"}.')
    arguments = dict(body)
    student = arguments.pop("student", None)
    return cairn.call(
        name, arguments, student=None if student is None else str(student), caller=caller
    )


def _parsed(body: bytes) -> Any:
    try:
        value = json.loads(body or b"{}")
        # Half of a surrogate pair is valid JSON, and no text that a database can hold.
        json.dumps(value, ensure_ascii=False).encode()
    except ValueError, RecursionError:
        raise InvalidInputError("The body is not JSON in UTF-8.") from None
    return value


def api_routes(cairn: Cairn) -> APIRouter:
    router = APIRouter(prefix="/api")
    workers = CapacityLimiter(_CALLS_AT_ONCE)

    @router.get("/health")
    def health() -> Health:
        return Health(data=cairn.has_data)

    @router.get("/openapi.json")
    def openapi() -> dict[str, Any]:
        return openapi_document()

    @router.post("/tools/{name}")
    async def tool(name: str, request: Request) -> Response:
        caller = token_holder(request)
        body = _parsed(await request.body())
        result = await to_thread.run_sync(call_tool, cairn, caller, name, body, limiter=workers)
        return Response(result.model_dump_json(), media_type="application/json")

    return router


@cache
def openapi_document() -> dict[str, Any]:
    """One operation for each tool, although one route serves them all."""
    tools = all_tools().values()
    models: list[tuple[type[BaseModel], Any]] = [
        *((request_model(tool), "validation") for tool in tools),
        *((tool.result, "serialization") for tool in tools),
        (Failure, "serialization"),
        (Health, "serialization"),
    ]
    references, definitions = models_json_schema(models, ref_template=_REFERENCE)

    def content(model: type[BaseModel], mode: Any = "serialization") -> dict[str, Any]:
        return {"content": {"application/json": {"schema": references[model, mode]}}}

    def responses(model: type[BaseModel]) -> dict[str, Any]:
        return {
            "200": {"description": "The result", **content(model)},
            "default": {"description": "A plain message", **content(Failure)},
        }

    paths: dict[str, Any] = {
        "/api/health": {"get": {"operationId": "health", "responses": responses(Health)}}
    }
    for tool in tools:
        paths[f"/api/tools/{tool.name}"] = {
            "post": {
                "operationId": tool.name,
                "description": tool.description,
                "tags": list(tool.roles),
                "security": [{"token": []}],
                "requestBody": content(request_model(tool), "validation"),
                "responses": responses(tool.result),
            }
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Cairn", "version": version("cairn-advisor")},
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
