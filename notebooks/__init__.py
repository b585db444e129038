"""The notebooks that a project starts with."""

from pathlib import Path

FOLDER = Path(__file__).parent
