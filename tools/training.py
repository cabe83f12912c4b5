"""Builds the index and fits the models. The old ones serve until each new one is complete."""

from collections.abc import Collection
from dataclasses import replace
from pkgutil import resolve_name

from safetensors import SafetensorError

from data.database import Database
from data.errors import InvalidInputError, UnavailableError
from data.progress import report
from data.storage.cohort import load_cohort
from data.storage.enrichments import load_enrichments
from data.versions import new_version
from models.trained import Trained
from tools.campus import Campus

MODELS = {
    "grades": "models.grades.predictor:GradePredictor",
    "ranking": "models.ranking.ranker:CourseRanker",
    "complexity": "models.complexity.rater:ComplexityRater",
    "internships": "models.internships.matcher:InternshipMatcher",
}


def model_class(name: str) -> type[Trained]:
    if name not in MODELS:
        raise InvalidInputError(f"There is no model {name}. Models: {', '.join(MODELS)}.")
    kind: type[Trained] = resolve_name(MODELS[name])
    return kind


def train(database: Database, campus: Campus, only: Collection[str] = ()) -> dict[str, str]:
    """Returns a sentence on what each model was fitted to."""
    kinds = [model_class(name) for name in only or MODELS]
    settings = campus.settings
    with database.read() as session:
        dataset = replace(
            load_cohort(session, campus.catalog), enrichments=load_enrichments(session)
        )
    report("Building the search index")
    campus.index("courses")
    campus.index("opportunities")
    if campus.catalog.programs:
        report(f"Embedded {len(campus.space.programs.ids):,} program names")
    outcome = {}
    for kind in kinds:
        report(f"Training the {kind.name} model")
        model = kind.fit(dataset, campus.space, settings.seed)
        with new_version(settings.folder("models", kind.name)) as folder:
            try:
                model.save(folder)
            except SafetensorError as error:
                raise UnavailableError(
                    f"The {kind.name} model could not be saved ({error}). The old one stays."
                ) from error
            (folder / "EMBEDDER").write_text(campus.space.embedder.name)
        outcome[kind.name] = model.describe()
    return outcome
