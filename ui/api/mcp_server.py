"""The same tools over MCP's streamable HTTP, for whoever holds a token."""

from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from tools.declaration import all_tools
from tools.service import Cairn
from ui.api.failures import explain_failure
from ui.api.routes import call_tool, request_model, token_holder

McpContext = ServerRequestContext[Any, Any]


class McpEndpoint:
    """Keeps no session, so that any replica can answer any request."""

    def __init__(self, cairn: Cairn) -> None:
        self.cairn = cairn
        server: Server[Any] = Server(
            "cairn",
            version=version("cairn-advisor"),
            on_list_tools=self._list,
            on_call_tool=self._call,
        )
        self.sessions = StreamableHTTPSessionManager(server, json_response=True, stateless=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token_holder(Request(scope))
        await self.sessions.handle_request(scope, receive, send)

    async def _list(self, context: McpContext, _: object) -> types.ListToolsResult:
        assert context.request is not None
        role = token_holder(context.request).role
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=tool.name,
                    description=tool.description,
                    input_schema=request_model(tool).model_json_schema(),
                )
                for tool in all_tools().values()
                if role == "operator" or role in tool.roles
            ]
        )

    async def _call(
        self, context: McpContext, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        assert context.request is not None
        caller = token_holder(context.request)
        try:
            result = await run_in_threadpool(
                call_tool, self.cairn, caller, call.name, call.arguments or {}
            )
        except Exception as error:
            failure = types.TextContent(text=explain_failure(error))
            return types.CallToolResult(content=[failure], is_error=True)
        return types.CallToolResult(
            content=[types.TextContent(text=result.model_dump_json())],
            structured_content=result.model_dump(mode="json"),
        )
