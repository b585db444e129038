"""A workbench for judging scientific papers in the open.

Names load on first use, which keeps `import papereval` instant.
"""

from typing import TYPE_CHECKING

from .core.lazy import on_first_use

if TYPE_CHECKING:
    from .asking.reply import ask
    from .errors import PaperEvalError
    from .hype.checks.pvalues import check_statistics
    from .hype.corrections import Corrections
    from .hype.score import score_hype
    from .papers.paper import Paper, Quote
    from .papers.read import read_paper
    from .project.folder import Project
    from .records.duplicates import find_duplicates
    from .records.read import read_records
    from .records.record import Record
    from .relevance.protocol import Protocol
    from .relevance.screening import Screening
    from .report.frame import Report
    from .review.calibration import Calibration
    from .review.score import review_paper
    from .review.series import Series
    from .tail.detector import HVTail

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
    "Series": "review.series",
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
__all__ = [
    "Calibration",
    "Corrections",
    "HVTail",
    "Paper",
    "PaperEvalError",
    "Project",
    "Protocol",
    "Quote",
    "Record",
    "Report",
    "Screening",
    "Series",
    "ask",
    "check_statistics",
    "find_duplicates",
    "read_paper",
    "read_records",
    "review_paper",
    "score_hype",
]
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
__version__ = "0.1.0"
