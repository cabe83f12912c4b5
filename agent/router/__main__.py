"""`python -m agent.router` refits the shipped router to the phrasings."""

import shutil

from agent.router import SHIPPED, file_name
from agent.router.fitting import fit, save
from data.settings import Settings
from models.embedder import Embedder

embedder = Embedder(Settings())
weights = fit(embedder, rounds=4)
shutil.rmtree(SHIPPED)
SHIPPED.mkdir()
save(weights, SHIPPED / file_name(embedder))
