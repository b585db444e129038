"""The three offline readers as one back end. None sees what another found."""

from ...core.results import Method
from ...papers.paper import Paper, Scope
from ...papers.sentences import sentences
from ..schema import Reading
from .claims import find_claims
from .design import find_design
from .justifications import find_justifications
from .statistics import find_statistics


class OfflineReader:
    # Raise the version with any change to what the readers find: stored results are keyed by it.
    method = Method(backend="offline", version="1")

    def read(self, paper: Paper, scope: Scope) -> Reading:
        whole = sentences(paper)
        in_scope = whole if scope == "paper" else sentences(paper, scope)
        design = find_design(paper, whole)
        return Reading(
            method=self.method,
            claims=tuple(find_claims(paper, in_scope, design)),
            statistics=tuple(find_statistics(paper, in_scope)),
            justifications=tuple(find_justifications(paper, in_scope)),
            design=design,
        )
