import subprocess
import sys


def run_through_nbval(notebooks):
    """Each runs in its own folder, which is why tests pass copies."""
    command = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env", "-p", "no:cacheprovider"]
    finished = subprocess.run([*command, *notebooks], cwd=notebooks[0].parent, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
