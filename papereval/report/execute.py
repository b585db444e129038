"""The process in which papermill runs a report's notebook. Its order comes as JSON on standard input."""

import json
import logging
import sys
from contextlib import suppress

from ..project.jupyter import encryption


def main() -> None:
    order = json.load(sys.stdin)
    # jsonschema builds this optional URI grammar on import, which takes seconds; no notebook needs it.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    import nbformat
    import papermill
    from traitlets.config import Config

    logging.disable(logging.WARNING)
    try:
        with suppress(papermill.PapermillExecutionError):  # the caller reads the error from the notebook
            papermill.execute_notebook(
                nbformat.read(order["template"], as_version=4),
                order["out"].replace("{", "{{").replace("}", "}}"),  # papermill treats paths as format strings
                parameters=order["parameters"],
                kernel_name="python3",
                config=Config(KernelManager={"transport_encryption": encryption()}),
                progress_bar=False,
                request_save_on_cell_execute=False,
                autosave_cell_every=0,
                log_output=order["verbose"],
                stderr_file=sys.stderr if order["verbose"] else None,
            )
    except Exception as error:
        print(f"{type(error).__name__}: {error}")
        sys.exit(1)


if __name__ == "__main__":
    main()
