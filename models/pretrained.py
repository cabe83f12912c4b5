"""Pretrained models: downloaded once, then read from disk with no network."""

from pathlib import Path

from data.errors import UnavailableError

_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "*.py", "*.safetensors"]
_OTHER_FORMATS = ["onnx/*", "openvino/*", "runs/*", "original/*"]
_DAY = 86_400


def model_folder(name: str) -> Path:
    """The local folder of a Hugging Face model, or the folder that `name` itself is."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    from huggingface_hub import constants, snapshot_download

    # Set-ups for a mirror may ask for a timeout of decades, which overflows in httpcore2 2.19.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _DAY)
    for offline in (True, False):
        try:
            return Path(
                snapshot_download(
                    name,
                    local_files_only=offline,
                    allow_patterns=_FILES,
                    ignore_patterns=_OTHER_FORMATS,
                )
            )
        except Exception as error:  # The client raises from several unrelated hierarchies.
            failure = error
    raise UnavailableError(
        f"The model {name} is not on this machine and could not be downloaded "
        f"({type(failure).__name__}). Check the name and the network, or name a local folder."
    ) from failure
