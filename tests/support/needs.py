import os

import pytest


def missing(what):
    """Skip on a user's machine, with the reason in view. CI has everything, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
