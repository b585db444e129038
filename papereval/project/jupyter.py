"""Starting Jupyter's programs so that they use this installation's Python, whatever other kernels the user has."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

KERNEL = {
    "argv": [sys.executable, "-Xfrozen_modules=off", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
    "display_name": "Python 3 (papereval)",
    "language": "python",
    "metadata": {"debugger": True, "supported_encryption": ["curve"]},
}
# JupyterLab's news feed is its one use of the network.
PAGE_CONFIG = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}


def encryption() -> str:
    """For the link to the kernel, which other users of the machine could otherwise listen to."""
    import zmq

    return "auto" if zmq.has("curve") else "disabled"


@contextmanager
def own_kernel() -> Iterator[dict[str, str]]:
    """Environment variables under which "python3", the kernel that the notebooks name, is this Python."""
    with tempfile.TemporaryDirectory(prefix="papereval-") as folder:
        for name, content in {"kernels/python3/kernel.json": KERNEL, "labconfig/page_config.json": PAGE_CONFIG}.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(content), encoding="utf-8")
        searched = ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH")
        yield os.environ | {name: os.pathsep.join(filter(None, (folder, os.environ.get(name)))) for name in searched}
