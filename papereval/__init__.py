"""A workbench for judging scientific papers in the open.

Names load on first use, which keeps `import papereval` instant.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "PaperEvalError": "errors",
    "Paper": "papers.paper",
    "Quote": "papers.paper",
    "read_paper": "papers.read",
    "score_hype": "hype.score",
    "Corrections": "hype.corrections",
    "check_statistics": "hype.checks.pvalues",
    "review_paper": "review.score",
    "Calibration": "review.calibration",
    "Record": "records.record",
    "read_records": "records.read",
    "find_duplicates": "records.duplicates",
    "Protocol": "relevance.protocol",
    "Screening": "relevance.screening",
    "HVTail": "tail.detector",
    "ask": "asking.reply",
    "Project": "project.folder",
    "Report": "report.frame",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
