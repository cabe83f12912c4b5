"""Settings of the server, read from `CAIRN_*` environment variables."""

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class ServerSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CAIRN_", env_ignore_empty=True, frozen=True)

    public_url: str | None = None
    """Where users reach Cairn, when that is through a proxy: `https://cairn.example.edu`."""
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = Field(default=None, repr=False)
    oidc_claim: str = "sub"
    """The ID token's claim that holds the student's or advisor's id."""

    def address(self, path: str, local: str) -> str:
        """The link to a path, where `local` is the address that the server knows itself by."""
        return (self.public_url or local).rstrip("/") + path
