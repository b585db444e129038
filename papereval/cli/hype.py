"""papereval hype"""

import textwrap
from typing import Annotated

import typer

from ..hype import labels
from ..hype.result import HypeResult, shown_gap
from ..papers.paper import Quote
from ..project.batch import Outcome
from ..project.folder import Project
from ..project.hype import hype_job, with_corrections
from .batch import Papers, Scheduler, Workers, run_batch
from .common import AsJson, Backend, Model, ProjectFolder, say, say_json


def hype(
    papers: Papers,
    scope: Annotated[str, typer.Option(help="paper (the main text) or abstract.")] = "paper",
    receipts: Annotated[
        bool, typer.Option("--receipts", help="Print every quote, not only the deciding ones.")
    ] = False,
    as_json: AsJson = False,
    project: ProjectFolder = None,
    backend: Backend = "offline",
    model: Model = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Score the Hype Gap: a paper's claims against its reported effect sizes."""
    job = hype_job(scope, backend, model)
    opened = Project(project) if project else None

    def show(outcome: Outcome[HypeResult], machine: HypeResult) -> None:
        result = with_corrections(machine, opened)
        if as_json:
            fields = result.model_dump(mode="json") | {"fragility": result.fragility().model_dump(mode="json")}
            say_json({"source": outcome.source, **fields})
        else:
            say(_readable(outcome.source, result, receipts))

    run_batch(papers, job, show, project=opened, as_json=as_json, workers=workers, scheduler=scheduler)
    if not as_json:
        say(labels.CAVEAT)


def _readable(source: str, result: HypeResult, everything: bool) -> str:
    verdict = f"{result}{' (nothing found to score)' * result.nothing_found}"
    if result.machine:
        verdict += f", as corrected; the machine's is {result.machine}"
    lines = [result.title, f"{source} · {result.method} · scope: {result.scope}", "", f"  {verdict}"]
    lines += [f"  Warning: {warning}" for warning in result.warnings]
    if result.incomplete:
        lines.append(
            f"  Incomplete: {len(result.unverified)} of the model's findings are unverified and did not score."
        )
    lines += ["", *(f"  {step.name:<14}{step.value:>10}  {step.working}" for step in labels.arithmetic(result)), ""]
    deciding = labels.deciding(result)
    for finding in result.findings if everything else deciding:
        mark = " (decides)" if finding in deciding else ""
        lines += [f"  {labels.finding_name(finding)}: {labels.working(finding, result)}{mark}", _quoted(finding.quote)]
    for correction in result.corrections:
        lines += [
            f"  {labels.correction_name(correction)} ({correction.by}: {correction.reason})",
            _quoted(correction.quote),
        ]
    if not result.nothing_found:
        fragility = result.fragility()
        lines += ["", f"  {fragility.summary}", *([_quoted(fragility.flip.quote)] if fragility.flip else [])]
    if result.abstract_gap is not None and result.scope == "paper":
        median = f" Median effect: {result.median_band}." if result.median_band else ""
        lines.append(f"  Abstract-only gap: {shown_gap(result.abstract_gap)}.{median}")
    if result.checks:
        lines.append(f"  Do the numbers hold? {result.checks.summary}")
    return "\n".join(lines) + "\n"


def _quoted(quote: Quote) -> str:
    place = ", ".join(filter(None, (f"p. {quote.page}" if quote.page else "", quote.section)))
    return textwrap.fill(f"“{quote.text}” ({place})", 100, initial_indent="      ", subsequent_indent="      ")
