"""papereval lab"""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..project.folder import Project
from ..project.jupyter import encryption, own_kernel
from ..project.notebooks import copy_notebooks
from .common import warn

DEFAULT_FOLDER = "papereval-project"


def lab(
    folder: Annotated[Path | None, typer.Argument(help=f"Default: the project here, or ./{DEFAULT_FOLDER}")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8888.")] = None,
) -> None:
    """Create the project if need be, and open JupyterLab on it."""
    project = Project(folder or ("." if Path("papereval.sqlite").exists() else DEFAULT_FOLDER))
    copy_notebooks(project)
    options = [
        "--LabApp.default_url=/lab/tree/start.ipynb",
        "--LabApp.extension_manager=readonly",  # the default one asks the network for a catalogue
        f"--MappingKernelManager.transport_encryption={encryption()}",
        *([] if browser else ["--no-browser"]),
        *([f"--port={port}"] if port else []),
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),  # as in most containers
    ]
    warn(f"Opening JupyterLab on {project.folder}. Press Ctrl-C twice to stop it.")
    with own_kernel() as environment:
        command = [sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={project.folder}", *options]
        server = subprocess.Popen(command, env=environment, cwd=project.folder)
        signal.signal(signal.SIGINT, lambda *_: None)  # JupyterLab gets it too, and asks before it stops
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        raise typer.Exit(server.wait())
