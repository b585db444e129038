"""What the lessons call: the formulas on plain numbers, the samples, and exercises that check themselves."""

from ..relevance.formula import relativity_index, tier
from .exercises import check
from .samples import sample_paper, sample_search
from .worked import hype_gap

__all__ = ["check", "hype_gap", "relativity_index", "sample_paper", "sample_search", "tier"]
