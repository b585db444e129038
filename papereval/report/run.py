"""One papermill run makes one report."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core.files import as_path, write_file
from ..errors import PaperEvalError, UsageError, require_choice
from ..notebooks import FOLDER
from ..project.jupyter import own_kernel
from .frame import FAILURES_TYPE, KINDS
from .page import to_page


def write_report(
    kind: str,
    out: Path,
    parameters: Mapping[str, object],
    *,
    keep_notebook: bool = False,
    template: Path | None = None,
    verbose: bool = False,
) -> list[str]:
    """Write the HTML file, and return the causes of the inputs that failed."""
    require_choice(kind, KINDS, "report")
    out = as_path(out)
    _check_writable(out)
    executed = _execute(template or FOLDER / f"reports/{kind}.ipynb", parameters, verbose)
    notebook = json.loads(executed)
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", ())]
    for output in outputs:
        if output["output_type"] == "error":
            raise _as_error(output)
    write_file(out, to_page(notebook))
    if keep_notebook:
        write_file(out.with_suffix(".ipynb"), executed)
    return [cause for output in outputs for cause in output.get("data", {}).get(FAILURES_TYPE, {}).get("failures", ())]


def _check_writable(out: Path) -> None:
    """Before the run, which makes itself the report that the next is compared with."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A report is an HTML file, and {out} does not end in .html. Name it so.")
    nearest = next(path for path in (out.absolute(), *out.absolute().parents) if os.path.exists(path))  # noqa: PTH110
    if nearest.is_dir() == (nearest == out.absolute()) or not os.access(nearest, os.W_OK):
        raise PaperEvalError(f"{out} cannot be written: {nearest} is read-only or in the way. Choose another place.")


def _execute(template: Path, parameters: Mapping[str, object], verbose: bool) -> bytes:
    # papermill gets its own process: it wants the signals and the event loop, which a widget's thread cannot give.
    with own_kernel() as environment, tempfile.TemporaryDirectory(prefix="papereval-") as folder:
        executed = Path(folder, "report.ipynb")
        order = {"template": str(template), "out": str(executed), "parameters": dict(parameters), "verbose": verbose}
        command = [sys.executable, "-P", "-m", f"{__package__}.execute"]
        finished = subprocess.run(command, input=json.dumps(order), env=environment, stdout=subprocess.PIPE, text=True)
        if finished.returncode:
            cause = finished.stdout.strip() or f"its process ended with code {finished.returncode}"
            raise PaperEvalError(f"The report's notebook, {template}, could not be run: {cause}.")
        return executed.read_bytes()


def _as_error(output: dict[str, Any]) -> PaperEvalError:
    if output["ename"] == UsageError.__name__:
        return UsageError(output["evalue"])
    expected = output["ename"] in (PaperEvalError.__name__, "StorageError")
    return PaperEvalError(
        output["evalue"] if expected else f"The report stopped: {output['ename']}: {output['evalue']}"
    )
