"""Drag and drop for files of any size. The stock FileUpload silently loses those over 10 MB."""

import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from papereval.errors import explain

from .view import static


class DropZone(anywidget.AnyWidget):
    """Calls `on_files` once a drop has arrived whole, with temporary files that keep the user's file names."""

    _esm = static("dropzone.js")
    label = traitlets.Unicode().tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    limit_mb = traitlets.Int().tag(sync=True)

    def __init__(self, on_files: Callable[[list[Path]], object], *, label: str, hint: str, limit_mb: int = 100) -> None:
        super().__init__(label=label, hint=hint, limit_mb=limit_mb)
        self._on_files = on_files
        self._folder = Path(tempfile.mkdtemp(prefix="papereval-drop-"))
        self._arriving: dict[str, Path] = {}
        self._arrived: list[Path] = []
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self.on_msg(self._on_message)

    def _on_message(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        answer = {"upload": message["upload"]}
        try:
            if message.get("done"):
                self._hand_over()
            else:
                self._keep_piece(message["upload"], message["name"], buffers, last=message["last"])
        except OSError as error:
            answer["error"] = f"it could not be written to the temporary folder ({error.strerror})."
        except Exception as error:
            answer["error"] = explain("Taking the files", error)
        self.send(answer)

    def _keep_piece(self, upload: str, name: str, buffers: list[memoryview], *, last: bool) -> None:
        if upload not in self._arriving:
            self._arriving[upload] = Path(tempfile.mkdtemp(dir=self._folder)) / Path(name).name
        with self._arriving[upload].open("ab") as file:
            file.writelines(buffers)
        if last:
            self._arrived.append(self._arriving.pop(upload))

    def _hand_over(self) -> None:
        files, self._arrived = self._arrived, []
        if files:
            self._on_files(files)
