"""Switches off the telemetry of the libraries that Cairn uses, before any of them is imported."""

import os

_QUIET = {
    "ANONYMIZED_TELEMETRY": "False",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LANGCHAIN_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGSMITH_TRACING": "false",
    "LANGSMITH_TRACING_V2": "false",
    "ORT_DISABLE_TELEMETRY": "1",
    "OTEL_SDK_DISABLED": "true",
    "RAY_USAGE_STATS_ENABLED": "0",
}


def silence_telemetry() -> None:
    os.environ.update(_QUIET)
    # Ollama's client would send this key to whichever server it talks to.
    os.environ.pop("OLLAMA_API_KEY", None)
