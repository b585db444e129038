"""Links, ids and DOIs of arXiv, bioRxiv and medRxiv, and the papers behind them."""

from .downloads import Download, download
from .link import Link, parse_link

__all__ = ["Download", "Link", "download", "parse_link"]
