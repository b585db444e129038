"""The button that makes a workbench's report."""

from collections.abc import Callable, Mapping
from datetime import datetime
from itertools import count

from papereval.project.folder import Project
from papereval.report.run import write_report

from .activity import Activity
from .view import View, render


class ReportButton(View):
    """Writes the report into the project's reports/ and hands it to the browser."""

    def __init__(
        self, kind: str, project: Project, activity: Activity, parameters: Callable[[], Mapping[str, object]] = dict
    ) -> None:
        super().__init__(report=lambda _: activity.start("Writing the report", self._write))
        self._kind, self._project, self._activity, self._parameters = kind, project, activity, parameters
        self.show(render("templates/report_button.html"))

    def _write(self) -> None:
        stem = f"{self._kind}-{datetime.now():%Y-%m-%d}"
        names = (f"reports/{stem}{f'-{n}' if n > 1 else ''}.html" for n in count(1))
        name = next(name for name in names if not (self._project.folder / name).exists())
        out = self._project.folder / name
        write_report(self._kind, out, {"project": str(self._project.folder), **self._parameters()})
        self.download(out.name, out.read_bytes())
        self._activity.note(f"The report is in your downloads, and in the project as {name}.", "green")
