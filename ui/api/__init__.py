"""The HTTP API and MCP, and the guard that stands before them and the pages."""
