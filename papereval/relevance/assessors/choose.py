"""A back end's name -> its assessor."""

from ...core.store import Store
from ...errors import UsageError, require_choice
from .reading import Assessor

LOCAL = ("offline", "semantic")
BACKENDS = (*LOCAL, "gemini", "openai")


def assessor_for(backend: str, model: str | None, store: Store) -> Assessor:
    require_choice(backend, BACKENDS, "back end")
    if model and backend in LOCAL:
        raise UsageError(f"The {backend} back end has no choice of model. Leave it out, or choose gemini or openai.")
    if backend == "offline":
        from .offline import OfflineAssessor

        return OfflineAssessor()
    if backend == "semantic":
        from .semantic import SemanticAssessor

        return SemanticAssessor(store)
    from ...llm import open_model
    from .llm import LanguageModelAssessor

    return LanguageModelAssessor(open_model(backend, model, store=store))
