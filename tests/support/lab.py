"""A real JupyterLab, started by `papereval lab`, and a Chromium page to drive it."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import quote

PATIENCE_MS = int(os.environ.get("PATIENCE_SECONDS", 90)) * 1000
KERNEL_STATUS = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"


@contextmanager
def running_lab(folder, scratch, python=sys.executable):
    """Yields the server's address and token. Its settings and workspaces stay in `scratch`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(8)
    (scratch / "jupyter_lab_config.json").write_text(json.dumps({"LabApp": {"expose_app_in_browser": True}}))
    places = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"), str(scratch))
    command = [python, "-P", "-m", "papereval", "lab", str(folder), "--no-browser", "--port", str(port)]
    with (scratch / "lab.log").open("w") as log:
        server = subprocess.Popen(command, env=os.environ | places | {"JUPYTER_TOKEN": token}, stdout=log, stderr=log)
    try:
        while not _answers(port):
            assert server.poll() is None, (scratch / "lab.log").read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}", token
    finally:
        server.terminate()
        server.wait(60)


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Lab:
    def __init__(self, page, folder, address, token):
        self.page, self.folder, self._address, self._token = page, folder, address, token
        page.set_default_timeout(PATIENCE_MS)

    def open(self, notebook, *, run=True):
        """Open a notebook of the project and Run All."""
        self.page.goto(f"{self._address}/lab/tree/{quote(notebook)}?token={self._token}&reset")
        self._wait_until_idle()
        if run:
            self.run_all()

    def command(self, name, arguments=None):
        self.page.evaluate("async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments or {}])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self._wait_until_idle()
        errors = self.page.locator(".jp-OutputArea-output[data-mime-type$='jupyter.stderr']").all_inner_texts()
        assert not errors, errors

    def restart(self):
        """A new kernel, then Run All."""
        self.command("notebook:clear-all-cell-outputs")
        self.page.evaluate("async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }")
        self._wait_until_idle()
        self.run_all()

    def drop(self, *files, zone=".drop:visible"):
        """Drag real files from outside the browser onto a drop zone."""
        target = self.page.locator(zone).first
        target.hover()
        box = target.bounding_box()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        data = {"items": [], "files": [str(file) for file in files], "dragOperationsMask": 1}
        devtools = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})

    def scroll_to(self, code):
        """JupyterLab draws only the cells near the window."""
        self.page.evaluate(
            """async (code) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const at = notebook.widgets.findIndex((cell) => cell.model.sharedModel.getSource().startsWith(code));
                await notebook.scrollToItem(at, "start");
            }""",
            code,
        )

    def tab(self, title):
        self.page.locator(".pe-workbench .lm-TabBar-tab", has_text=title).first.click()

    def dark(self):
        self.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
        self.page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def _wait_until_idle(self):
        self.page.wait_for_function(f"{KERNEL_STATUS} === 'idle'")
