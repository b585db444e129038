"""The Hype Gap against a real llama.cpp server, with a model so small that it invents quotes. None may score.

pip install gguf huggingface-hub
python -m benchmarks.local_model --server PATH/TO/llama-server
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
from huggingface_hub import snapshot_download

from papereval.core.store import MemoryStore
from papereval.errors import PaperEvalError
from papereval.hype.llm.reader import ModelReader
from papereval.llm import usage
from papereval.llm.model import REPLIES
from papereval.papers.paper import Paper, Scope
from papereval.papers.read import read_paper

from .gguf_file import convert

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SAMPLES = Path(__file__).parents[1] / "fixtures/papers"
CONTEXT = 4096
LONGEST_REPLY = 1200


@contextmanager
def llama_server(program: str, weights: Path) -> Iterator[None]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size {CONTEXT} --predict {LONGEST_REPLY}"
    options += " --repeat-penalty 1.08 --repeat-last-n 256"  # without it, this model repeats one entry until cut off
    server = subprocess.Popen([program, "--model", weights, *options.split()], stderr=subprocess.DEVNULL)
    try:
        _wait_until_up(server, f"http://127.0.0.1:{port}/health")
        os.environ.update(OPENAI_BASE_URL=f"http://127.0.0.1:{port}/v1", OPENAI_API_KEY="", PAPEREVAL_CONCURRENCY="1")
        yield
    finally:
        server.terminate()
        server.wait()


def _wait_until_up(server: "subprocess.Popen[bytes]", url: str) -> None:
    while server.poll() is None:
        with suppress(httpx2.TransportError):
            if httpx2.get(url, trust_env=False).is_success:
                return
        time.sleep(0.2)
    sys.exit("llama-server stopped before it was ready.")


def measure(paper: Paper, scope: Scope) -> Counter[str]:
    store = MemoryStore()
    reader = ModelReader("openai", store=store)
    try:
        reading = reader.read(paper, scope)
    except PaperEvalError as error:
        print(error, flush=True)
        return Counter({"not scored": 1})
    reported = [
        item for kept in store.items(REPLIES).values() for items in json.loads(kept["text"]).values() for item in items
    ]
    passed = [
        finding.quote for group in (reading.claims, reading.statistics, reading.justifications) for finding in group
    ]
    # Judged here without the reader's own matching: letters and digits only.
    written = {_skeleton(item["quote"]) for item in reported}
    invented = [item for item in reported if (_skeleton(item["quote"]) or "?") not in _skeleton(paper.text)]
    wrong = [q for q in passed if q.text != paper.text[q.start : q.end] or _skeleton(q.text) not in written]
    calls = usage().calls
    repeated = reader.read(paper, scope) == reading and usage().calls == calls
    counts = {
        "scored": 1,
        "quotes reported": len(reported),
        "not in the paper": len(invented),
        "passed the checks": len(passed),
        "passed wrongly": len(wrong),
        "reruns that differed or called": int(not repeated),
    }
    print(paper.name, scope, reading.method, counts, flush=True)
    return Counter(counts)


def _skeleton(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="llama-server")
    program = parser.parse_args().server
    folder = snapshot_download(MODEL, allow_patterns=["config.json", "tokenizer*.json", "model.safetensors"])
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        weights = Path(scratch) / "SmolLM2-135M-Instruct-Q8_0.gguf"
        convert(Path(folder), weights)
        with llama_server(program, weights):
            for path in sorted(SAMPLES.glob("*.md")):
                total.update(measure(read_paper(path), "abstract"))
    print(dict(total), usage(), sep="\n")
    sys.exit(bool(total["passed wrongly"] or total["reruns that differed or called"] or not total["scored"]))


if __name__ == "__main__":
    main()
