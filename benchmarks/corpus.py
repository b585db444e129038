"""The corpus of real papers and labels, which is not part of the repository."""

import gzip
import json
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

CORPUS = Path(os.environ.get("CORPUS", Path(__file__).parents[2] / "shared/corpus"))


def json_lines(name: str) -> list[dict[str, Any]]:
    path = CORPUS / name
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        return [json.loads(line) for line in file]


def letters(text: str) -> str:
    """Text as it is compared with a label."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())
