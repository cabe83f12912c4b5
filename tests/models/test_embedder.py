import numpy as np

from data.settings import Settings
from models.embedder import Embedder


def test_the_end_of_a_long_text_still_counts():
    embedder, opening = Embedder(Settings()), "The committee meets weekly. " * 80
    endings = ["Volcanoes erupt lava. " * 40, "Violins play sonatas. " * 40]
    lava, music = embedder.embed([opening + ending for ending in endings])
    query = embedder.embed_query("volcanic eruption")
    assert lava @ query > music @ query + 0.1
    assert np.isclose(np.linalg.norm(lava), 1)


def test_a_text_is_embedded_once_for_each_model_and_queries_are_not_kept(tmp_path, monkeypatch):
    settings, encoded = Settings(cache=tmp_path), []

    def encode(self, texts):
        encoded.extend(texts)
        return np.ones((len(texts), 2), np.float32)

    monkeypatch.setattr(Embedder, "encode", encode)
    Embedder(settings).embed_query("private")
    Embedder(settings).embed(["a", "b", "a"])
    Embedder(settings).embed(["b", "private"])
    Embedder(settings, "another").embed(["a"])
    assert encoded == ["private", "a", "b", "private", "a"]
