"""The older ways of turning course text into vectors, to set beside sentence embeddings."""

import re

import numpy as np

from models.embedder import Vectors, unit
from models.space import Space

_TERMS = 768
_WORD = r"[^\W\d_]{2,}"


def text_vectors(space: Space) -> dict[str, Vectors]:
    """By name, in the catalogue's order. Digits and English stop words are left out."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

    catalog = space.catalog
    texts = [
        f"{course.title or code} {catalog.description(code)}"
        for code, course in catalog.courses.items()
    ]
    words = [
        [word for word in re.findall(_WORD, text.lower()) if word not in ENGLISH_STOP_WORDS]
        for text in texts
    ]
    if not any(words):
        return {}
    weighted = TfidfVectorizer(analyzer=list, max_features=_TERMS).fit_transform(words)

    # The embedder's input layer is a table of static vectors, one for each piece of a word.
    model = space.embedder.model
    table = model[0].auto_model.get_input_embeddings().weight.detach().float().cpu().numpy()
    pieces = model.tokenizer(list(map(" ".join, words)), add_special_tokens=False, verbose=False)
    averaged = np.array([table[ids].sum(0) for ids in pieces["input_ids"]])
    return {"TF-IDF": unit(weighted.toarray()), "static word vectors": unit(averaged)}
