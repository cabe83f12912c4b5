import pytest

from agent import router
from agent.router import phrasings
from data.settings import Settings
from models.embedder import Embedder


def test_the_shipped_router_was_fitted_to_these_phrasings():
    current = router.file_name(Embedder(Settings()))
    shipped = [path.name for path in router.SHIPPED.iterdir()]
    assert shipped == [current], "run `python -m agent.router`"


def test_a_router_that_is_not_shipped_is_fitted_once(tmp_path, monkeypatch):
    monkeypatch.setattr(router, "SHIPPED", tmp_path / "empty")
    few = {intent: lines[:6] for intent, lines in phrasings.templates().items()}
    monkeypatch.setattr(phrasings, "templates", lambda: few)
    embedder, settings = Embedder(Settings()), Settings(cache=tmp_path)
    taught = phrasings.examples(0)[::20]

    fitted = router.prebuild(embedder, settings)
    best = fitted.scores([each.text for each in taught]).argmax(axis=1)
    right = [fitted.intents[at] == each.intent for at, each in zip(best, taught, strict=True)]
    assert sum(right) > 0.85 * len(right)

    monkeypatch.setattr(phrasings, "examples", lambda _: pytest.fail("fitted again"))
    assert router.prebuild(embedder, settings).weights.keys() == fitted.weights.keys()
