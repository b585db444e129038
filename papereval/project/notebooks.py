"""Giving a project its copies of the notebooks, without ever overwriting a user's work."""

import hashlib

from ..core.files import write_file
from ..notebooks import FOLDER
from .folder import Project


def copy_notebooks(project: Project) -> None:
    """Add the missing ones, and renew a copy only if it is still byte for byte as it was written."""
    for original in sorted([*FOLDER.glob("*.ipynb"), *FOLDER.glob("reports/*.ipynb")]):
        name = original.relative_to(FOLDER).as_posix()
        copy, content = project.folder / name, original.read_bytes()
        present = _digest(copy.read_bytes()) if copy.is_file() else None
        if present is None or present == project.store.get("notebooks", name) != _digest(content):
            write_file(copy, content)
            project.store.put("notebooks", {name: _digest(content)})


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
