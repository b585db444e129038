import subprocess
import sys
import textwrap


def python(code, *arguments, **options):
    """Start a script in a process of its own, with its output as text."""
    command = [sys.executable, "-c", textwrap.dedent(code), *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def output_of(code, *arguments):
    with python(code, *arguments) as process:
        output = process.stdout.read()
    assert process.returncode == 0, output
    return output
