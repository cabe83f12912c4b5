"""The local language model, served by Ollama."""
