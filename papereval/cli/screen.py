"""papereval screen"""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..core.numbers import count_of, shown
from ..errors import PaperEvalError, UsageError, require_choice
from ..llm.tally import announced
from ..project.folder import Project
from ..records.read import import_file
from ..relevance.assessors.choose import BACKENDS, LOCAL
from ..relevance.formula import review_from
from ..relevance.protocol import Protocol
from .batch import ProgressLine
from .common import AsJson, Backend, Model, ProjectFolder, require_not_overwritten, say, say_json, warn

if TYPE_CHECKING:
    from ..relevance.screening import Screening

FORMATS = (".ris", ".csv", ".tsv", ".xlsx")
LISTED, MERGES_LISTED = 20, 10


def screen(
    exports: Annotated[list[Path] | None, typer.Argument(metavar="EXPORT...", help="Search results, or PDFs.")] = None,
    protocol: Annotated[Path | None, typer.Option(metavar="FILE", help="The protocol, as TOML or JSON.")] = None,
    as_json: AsJson = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help=f"Export all as {', '.join(FORMATS)}.")] = None,
    project: ProjectFolder = None,
    backend: Backend = "offline",
    model: Model = None,
) -> None:
    """Rank a literature search by the Relativity Index. A project supplies its own records and protocol."""
    from ..relevance.screening import Screening

    exports = exports or []
    require_choice(backend, BACKENDS, "back end")
    _check_output(out, exports)
    stated = Protocol.load(protocol) if protocol else None
    screening = Project(project).screening() if project else Screening()
    if not (stated or screening.protocol):
        raise UsageError('Give --protocol FILE. The least it must hold is a line such as: topic = "Yoga for asthma"')
    if not (exports or len(screening)):
        raise UsageError("Give one or more exports of a search, such as results.ris.")
    whole = [_import(screening, export, as_json) for export in exports]
    if not len(screening):
        raise typer.Exit(1)
    if stated:
        screening.protocol = stated
    whole.append(_assess(screening, backend, model))
    if out:  # before printing, which a closed pipe may cut short
        warn(f"Wrote {screening.export(out)}.")
    (_print_json if as_json else _print_ranking)(screening)
    if not all(whole):
        raise typer.Exit(1)


def _check_output(out: Path | None, exports: list[Path]) -> None:
    if out and out.suffix.lower() not in FORMATS:
        raise UsageError(f"{out} does not say which format to write. End its name in one of {', '.join(FORMATS)}.")
    require_not_overwritten([out] if out else [], exports, "exports")


def _import(screening: "Screening", export: Path, as_json: bool) -> bool:
    """Whether the whole file was read."""
    try:
        file = import_file(export)
    except PaperEvalError as error:
        warn(f"Not read: {error}")
        if as_json:
            say_json({"source": str(export), "error": str(error)})
        return False
    added = screening.add(file)
    warn("\n".join(added.report))
    warn(f"  {added.new:,} new, {added.known:,} imported before, {count_of(added.duplicates, 'duplicate')} set aside.")
    for merge in added.merged[:MERGES_LISTED]:
        warn(f"  {textwrap.shorten(merge, 115, placeholder='…')}")
    if added.duplicates > MERGES_LISTED:
        warn("  The duplicate_of column of --out names the others.")
    return not any(problem.lost for problem in file.problems)


def _assess(screening: "Screening", backend: str, model: str | None) -> bool:
    """Whether every record was scored."""
    line = ProgressLine()
    with announced(None if backend in LOCAL else screening.calls_needed(backend, model=model)):
        try:
            assessed = screening.assess(backend, model=model, progress=None if backend == "offline" else line)
        finally:
            line.clear()
    if assessed.failed:
        warn(f"{count_of(assessed.failed, 'record')} could not be scored. With --project, a rerun retries only those.")
    return not assessed.failed


def _print_json(screening: "Screening") -> None:
    table, method = screening.table(), screening.method
    for row in table.astype(object).where(table.notna(), None).to_dict("records"):
        assessment = screening.assessment(row["id"])
        fields = {str(name): value for name, value in row.items()} | {"doi": screening.record(row["id"]).doi}
        fields |= assessment.model_dump(mode="json", include={"raw", "evidence", "fitted", "threshold"})
        failure = {"error": assessment.justification} if assessment.ri is None else {}
        say_json({**fields, "method": method and method.model_dump(), **failure})


def _print_ranking(screening: "Screening") -> None:
    table, threshold = screening.table(), screening.threshold
    say(f"{'RI':>6}  {'Tier':<15}{'Decision':<10}Title")
    for row in table.head(LISTED).to_dict("records"):
        ri = (
            ""
            if row["tier"] == "not scored"
            else shown(row["ri"], digits=1, thresholds=(threshold, review_from(threshold)))
        )
        title = textwrap.shorten(row["title"], 85, placeholder="…")
        say(f"{ri:>6}  {row['tier']:<15}{row['decision'] or '':<10}{title}")
    if len(table) > LISTED:
        say(f"and {len(table) - LISTED:,} more: --out FILE or --json gives them all.")
    tiers = ", ".join(f"{count:,} {tier}" for tier, count in table.tier.value_counts(sort=False).items())
    say(f"\n{count_of(len(table), 'record')} at a threshold of {threshold:g}: {tiers} ({screening.method}).")
    if not screening.assessment(table.id[0]).fitted:
        say("This assessor has no fitted calibration, so the tiers' cut-offs are untested for it.")
    say("A tier is a suggestion: only a person decides.")
