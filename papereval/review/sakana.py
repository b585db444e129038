"""Sakana AI's released reviewer (Lu et al., "The AI Scientist", 2024), run from the user's own checkout."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..core.files import as_path, write_file
from ..core.results import Method, fingerprint
from ..core.store import Store
from ..errors import PaperEvalError, UsageError
from ..llm import ServiceUnavailable, settings
from ..papers.paper import Paper
from .form import ENSEMBLE, Reading, Review

CHECKOUT_VARIABLE, PYTHON_VARIABLE = "PAPEREVAL_SAKANA_CHECKOUT", "PAPEREVAL_SAKANA_PYTHON"
DEFAULT_MODEL = "gpt-4o-2024-05-13"
"""The one that Sakana's launcher reviews with."""
MOST_CALLS = ENSEMBLE + 5
"""Five reviews, a meta-review and up to four reflections."""
SPACE = "review.sakana"

_DRIVER = Path(__file__).with_name("sakana_driver.py")
_LISTS = ("strengths", "weaknesses", "questions", "limitations")
_STOPS_EVERY_PAPER = (
    "ModuleNotFound",
    "ImportError",
    "Authentication",
    "OpenAIError",
    "APIConnection",
    "not supported",
)


class SakanaJudge:
    def __init__(self, model: str | None, store: Store) -> None:
        self._model, self._store = (model or "").strip() or DEFAULT_MODEL, store
        self._checkout, self._python = _checkout(), _python()

    @cached_property
    def method(self) -> Method:
        """The version is the checkout's commit, with a hash of any edits to its code."""
        commit = self._git("rev-parse", "HEAD").decode().strip()[:12]
        edits = self._git("diff", "--no-ext-diff", "--no-color", "HEAD", "--", "ai_scientist")
        version = f"{commit}+edited-{hashlib.sha256(edits).hexdigest()[:6]}" if edits else commit
        return Method(backend="sakana", model=self._model, version=version)

    def calls_needed(self, paper: Paper) -> int:
        return 0 if self._store.get(SPACE, self._key(paper)) else MOST_CALLS

    def read(self, paper: Paper) -> Reading:
        if not (recorded := self._store.get(SPACE, self._key(paper))):
            recorded = self._run(paper)
            self._store.put(SPACE, {self._key(paper): recorded})
        final = recorded["final"] if isinstance(recorded["final"], dict) else {}
        decision = _review(final | {"Overall": 1}).decision
        warnings = [] if decision else ["Sakana's meta-review failed, so the reviewer gave no decision of its own."]
        return Reading([_review(review) for review in recorded["reviews"]], decision=decision, warnings=warnings)

    def _key(self, paper: Paper) -> str:
        return fingerprint(paper.id, str(self.method))

    def _git(self, *arguments: str) -> bytes:
        try:
            return subprocess.run(["git", *arguments], cwd=self._checkout, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            raise UsageError(
                f"The commit of {self._checkout} cannot be read, so the judge cannot be pinned. "
                "Install git, and get the folder with `git clone`."
            ) from None

    def _run(self, paper: Paper) -> dict[str, Any]:
        with tempfile.TemporaryDirectory(prefix="papereval-sakana-") as folder:
            file = write_file(Path(folder, "paper.pdf" if paper.pdf else "paper.txt"), paper.pdf or paper.text)
            result = Path(folder, "result.json")
            command = [self._python, "-B", str(_DRIVER), str(self._checkout), self._model, str(file), str(result)]
            try:
                # Sakana's code retries a rate limit for ever.
                limit = 3 * settings.timeout()
                ended = subprocess.run(
                    command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=limit
                )
                complaint = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            except subprocess.TimeoutExpired:
                complaint = f"it took over {limit:g} s, three times PAPEREVAL_TIMEOUT"
            except OSError as error:
                raise ServiceUnavailable(
                    f"{self._python} cannot be run: {error.strerror}. Set {PYTHON_VARIABLE}."
                ) from None
            recorded: dict[str, Any] = json.loads(result.read_bytes()) if result.exists() else {"reviews": []}
        if len(recorded["reviews"]) == ENSEMBLE:
            return recorded
        failure = ServiceUnavailable if any(sign in complaint for sign in _STOPS_EVERY_PAPER) else PaperEvalError
        raise failure(
            f"Sakana's reviewer gave {len(recorded['reviews'])} of five reviews: "
            f"{settings.without_keys(complaint)[:300] or 'it gave no reason'}. "
            f"Check the model's name, its key, and that {self._python} has the checkout's requirements."
        )


def _checkout() -> Path:
    if not (given := os.environ.get(CHECKOUT_VARIABLE, "").strip()):
        raise UsageError(
            f"The Sakana judge runs your own copy of SakanaAI/AI-Scientist. Set {CHECKOUT_VARIABLE} to its folder, "
            f"and {PYTHON_VARIABLE} to the Python that has its requirements."
        )
    if not (as_path(given) / "ai_scientist/perform_review.py").is_file():
        raise UsageError(
            f"{given} has no ai_scientist/perform_review.py. Set {CHECKOUT_VARIABLE} to a checkout of "
            "SakanaAI/AI-Scientist (the first version: the second cannot run an ensemble)."
        )
    return as_path(given).resolve()


def _python() -> str:
    given = os.environ.get(PYTHON_VARIABLE, "").strip() or sys.executable
    if not (found := shutil.which(as_path(given))):
        raise UsageError(
            f"{given} is not a program. Set {PYTHON_VARIABLE} to the Python that has Sakana's requirements."
        )
    return str(Path(found).absolute())  # not resolved: a virtual environment's Python is a link out of it


def _review(reply: dict[str, Any]) -> Review:
    """Sakana's form as ours. Its code does not check the fields, so one that is not valid is left blank."""
    fields = {name: reply.get(name.replace("_", " ").title()) for name in Review.model_fields}
    fields |= {name: [fields[name]] for name in _LISTS if isinstance(fields[name], str) and fields[name]}
    fields["decision"] = str(fields["decision"]).strip().lower()
    try:
        return Review.model_validate(fields)
    except ValidationError as error:
        invalid = {fault["loc"][0] for fault in error.errors()}
        return Review.model_validate({name: value for name, value in fields.items() if name not in invalid})
