import huggingface_hub
import pytest

from data.errors import UnavailableError
from models.pretrained import model_folder


def test_a_timeout_of_decades_still_lets_a_download_start(monkeypatch, tmp_path):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)

    def download(name, local_files_only, **_):
        if local_files_only:
            raise FileNotFoundError(name)
        if huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT * 1000 >= 2**31:
            raise OverflowError("timeout is too large")
        return tmp_path

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert model_folder("someone/model") == tmp_path


def test_a_model_that_cannot_be_had_is_named(monkeypatch):
    def download(name, **_):
        raise ConnectionError(name)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    with pytest.raises(UnavailableError, match=r"someone/model .* \(ConnectionError\)"):
        model_folder("someone/model")
