"""Settings, read from `CAIRN_*` environment variables."""

from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CAIRN_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: Path.home() / ".cairn")
    cache: Path | None = None
    database_url: str | None = Field(default=None, repr=False)
    chroma_url: str | None = None
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    embedder_remote_code: bool = False
    llm: str | None = None
    llm_threads: int | None = None
    ollama_urls: str = "http://127.0.0.1:11434"
    seed: int = 0

    @property
    def cache_folder(self) -> Path:
        """Holds what is costly to fetch or compute and says nothing about any student."""
        return (self.cache or self.home / "cache").expanduser()

    @property
    def ollama_hosts(self) -> list[str]:
        return [url.strip() for url in self.ollama_urls.split(",")]

    def folder(self, *parts: str) -> Path:
        """A folder inside the home folder, which only its owner may open."""
        home = self.home.expanduser()
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = home.joinpath(*parts)
        folder.mkdir(parents=True, exist_ok=True)
        return folder
