"""papereval report"""

from pathlib import Path
from typing import Annotated

import typer

from ..core.files import as_path
from ..errors import UsageError, require_choice
from ..project.library import DATABASE
from ..report.frame import KINDS
from ..report.run import write_report
from .batch import Scheduler
from .common import Backend, Model, ProjectFolder, require_not_overwritten, say, warn

_ONLY_FOR = {"scope": ("hype",), "protocol": ("screening",), "scheduler": ("hype", "review")}


def report(
    kind: Annotated[str, typer.Argument(metavar="|".join(KINDS))],
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The report to write.")],
    inputs: Annotated[list[str] | None, typer.Argument(help="Papers or exports. Default: the project's.")] = None,
    project: ProjectFolder = None,
    backend: Backend = "offline",
    model: Model = None,
    scope: Annotated[str | None, typer.Option(help="For hype: paper or abstract.")] = None,
    protocol: Annotated[Path | None, typer.Option(help="For screening: the protocol file.")] = None,
    scheduler: Scheduler = None,
    csv: Annotated[bool, typer.Option("--csv", help="Keep the table beside the report.")] = False,
    notebook: Annotated[bool, typer.Option("--notebook", help="Keep the executed notebook beside it.")] = False,
    template: Annotated[Path | None, typer.Option(help="Run your own copy of the report's notebook.")] = None,
) -> None:
    """Run a report's notebook through papermill, into one self-contained HTML file."""
    require_choice(kind, KINDS, "report")
    given = {"project": project, "model": model, "scope": scope, "protocol": protocol, "scheduler": scheduler}
    options = {name: str(value) for name, value in given.items() if value is not None}
    for name in options.keys() & _ONLY_FOR:
        if kind not in _ONLY_FOR[name]:
            raise UsageError(f"--{name} does not apply to the {kind} report. Leave it out.")
    if not inputs and not project:
        raise UsageError("There is nothing to report on. Name some inputs, or a project with --project.")
    if not inputs and project and not (as_path(project) / DATABASE).exists():
        raise UsageError(f"There is no project in {project}. Check its name, or name some inputs to start one.")
    beside = [out, *[out.with_suffix(".csv")] * csv, *[out.with_suffix(".ipynb")] * notebook]
    require_not_overwritten(beside, [*(inputs or ()), *([template] if template else [])], "inputs")
    if csv:
        options["csv"] = str(out.with_suffix(".csv"))
    parameters = {"inputs": inputs or [], "backend": backend, **options}
    failures = write_report(kind, out, parameters, keep_notebook=notebook, template=template, verbose=True)
    for cause in failures:
        warn(f"Failed: {cause}")
    say(str(out))
    raise typer.Exit(1 if failures else 0)
