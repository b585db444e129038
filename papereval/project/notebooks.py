"""Giving a project its copies of the notebooks, without ever overwriting a user's work."""

import hashlib

from ..core.files import write_file
from ..course.copies import lesson_files
from ..notebooks import FOLDER
from .folder import Project


def copy_notebooks(project: Project) -> None:
    """Add the missing ones, and renew a copy only if it is still byte for byte as it was written."""
    originals = sorted([*FOLDER.glob("*.ipynb"), *FOLDER.glob("reports/*.ipynb")])
    files = {original.relative_to(FOLDER).as_posix(): original.read_bytes() for original in originals}
    files |= {f"lessons/{name}": content for name, content in lesson_files(solutions=False).items()}
    for name, content in files.items():
        copy = project.folder / name
        present = _digest(copy.read_bytes()) if copy.is_file() else None
        if present is None or present == project.store.get("notebooks", name) != _digest(content):
            write_file(copy, content)
            project.store.put("notebooks", {name: _digest(content)})


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
