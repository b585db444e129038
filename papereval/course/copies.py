"""Students' and tutors' copies of the lessons, from their one source in notebooks/lessons/.

In a source, a line that ends in "# answer" is a solution, and a cell tagged "tutor" is for the tutor alone.
"""

import json
import re
from pathlib import Path

from ..notebooks import FOLDER

SOURCES = FOLDER / "lessons"
_ANSWER = re.compile(r"^(\w+ = ).*  # answer$", re.MULTILINE)


def lesson_files(*, solutions: bool) -> dict[str, bytes]:
    """By file name. The two sets have different names, so neither takes the other's place in a folder."""
    lessons = sorted(SOURCES.glob("[0-9]*.ipynb"))
    if not solutions:
        return {lesson.name: _for_students(lesson) for lesson in lessons}
    extras = {name: (SOURCES / name).read_bytes() for name in ("class-results.ipynb", "tutor-guide.md")}
    return {f"{lesson.stem}-solutions.ipynb": lesson.read_bytes() for lesson in lessons} | extras


def _for_students(lesson: Path) -> bytes:
    notebook = json.loads(lesson.read_bytes())
    notebook["cells"] = [
        cell | {"source": _ANSWER.sub(r"\1...", "".join(cell["source"])).splitlines(keepends=True)}
        for cell in notebook["cells"]
        if "tutor" not in cell["metadata"].get("tags", ())
    ]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
