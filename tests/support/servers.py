"""Loopback stand-ins for the outside services. Their replies are written by tests, not recorded.

    with FakeGemini(lambda call: {"overall": 4}) as server:    # or FakeOpenAI; sets the environment meanwhile
        ...
    assert server.calls[0].pdf == paper.pdf

The reply function returns the model's JSON (a dict), its raw text (a str), or a whole `Http` response.
"""

import base64
import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "key-for-tests-0123456789"


@dataclass
class Http:
    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Call:
    """One request to a model, in the same shape for both services."""

    model: str
    instructions: str
    material: str
    pdf: bytes | None
    schema: dict
    seed: int
    body: dict
    headers: dict


class Loopback:
    """Answers with `respond(method, path, headers, body) -> Http`, and keeps each (method, path) in `requests`."""

    def __init__(self, respond=None):
        self.requests = []
        if respond:
            self.respond = respond

    def environment(self):
        return {}

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.request_queue_size = 64
        self._server.server_bind()
        self._server.server_activate()
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self._environment = pytest.MonkeyPatch()
        for name, value in self.environment().items():
            self._environment.setenv(name, value)
        return self

    def __exit__(self, *_):
        self._environment.undo()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.owner.requests.append((self.command, self.path))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.owner.respond(self.command, self.path, headers, body)
        is_json = not isinstance(response.body, bytes | str)
        data = json.dumps(response.body) if is_json else response.body
        data = data if isinstance(data, bytes) else data.encode()
        defaults = {"Content-Type": "application/json" if is_json else "text/html", "Content-Length": len(data)}
        with suppress(ConnectionError):  # the client has timed out, or has seen enough
            self.send_response(response.status)
            for name, value in (defaults | response.headers).items():
                if value is not None:
                    self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = do_DELETE = answer

    def log_message(self, *_):
        pass


class _FakeModel(Loopback):
    """Each reply reports 100 tokens in and 20 out."""

    def __init__(self, reply):
        super().__init__()
        self.reply = reply
        self.calls = []

    def _answer(self, call):
        self.calls.append(call)
        reply = self.reply(call)
        return reply if isinstance(reply, Http) else self.says(reply if isinstance(reply, str) else json.dumps(reply))


class FakeGemini(_FakeModel):
    FILE = "files/upload-1"

    def environment(self):
        return {"GOOGLE_GEMINI_BASE_URL": self.url, "GEMINI_API_KEY": KEY}

    @staticmethod
    def says(text, **fields):
        steps = [{"type": "model_output", "content": [{"type": "text", "text": text}]}] if text else []
        usage = {"total_input_tokens": 100, "total_output_tokens": 15, "total_thought_tokens": 5}
        return Http(body={"id": "1", "status": "completed", "steps": steps, "usage": usage} | fields)

    def respond(self, method, path, headers, body):
        if not path.endswith("/interactions"):
            return self._files(method, path, body)
        sent = json.loads(body)
        parts = [part for step in sent["input"] for part in step.get("content", [step])]
        documents = [part for part in parts if part["type"] == "document"]
        pdfs = [base64.b64decode(part["data"]) if "data" in part else self.uploaded for part in documents]
        call = Call(
            model=sent["model"],
            instructions=sent["system_instruction"],
            material=_unfenced("\n".join(part["text"] for part in parts if part["type"] == "text")),
            pdf=pdfs[0] if pdfs else None,
            schema=sent["response_format"]["schema"],
            seed=sent["generation_config"]["seed"],
            body=sent,
            headers=headers,
        )
        return self._answer(call)

    def _files(self, method, path, body):
        file = {"name": self.FILE, "uri": f"{self.url}/v1/{self.FILE}"}
        if path.startswith("/upload/"):
            self.uploaded = b""
            return Http(body={}, headers={"x-goog-upload-url": f"{self.url}/bytes"})
        if path == "/bytes":
            self.uploaded += body
            return Http(body={"file": file | {"state": "PROCESSING"}}, headers={"x-goog-upload-status": "final"})
        return Http(body=file | {"state": "ACTIVE"} if method == "GET" else {})


class FakeOpenAI(_FakeModel):
    def __init__(self, reply, models=("small-model",)):
        super().__init__(reply)
        self.models = models

    def environment(self):
        return {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": KEY}

    @staticmethod
    def says(text, finish_reason="stop", prompt_tokens=100):
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
        return Http(body={"choices": [choice], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 20}})

    def respond(self, method, path, headers, body):
        if path == "/v1/models":
            return Http(body={"data": [{"id": name} for name in self.models]})
        if path != "/v1/chat/completions":
            return Http(404, "404 page not found")
        sent = json.loads(body)
        call = Call(
            model=sent["model"],
            instructions="\n".join(m["content"] for m in sent["messages"] if m["role"] == "system"),
            material=_unfenced("\n".join(m["content"] for m in sent["messages"] if m["role"] != "system")),
            pdf=None,
            schema=sent.get("response_format", {}).get("json_schema", {}).get("schema", {}),
            seed=sent.get("seed"),
            body=sent,
            headers=headers,
        )
        return self._answer(call)


def _unfenced(text):
    return re.sub(r"<material \w+>\n|\n</material \w+>", "", text)


class FakePreprints(Loopback):
    """arXiv, bioRxiv and medRxiv at once. `papers` maps an id or DOI to its versions: each a PDF, or an Http."""

    TITLE = "Sleep & recall\n  in shift workers"
    ABSTRACT = "We report the first trial of naps at work.\nRecall improved (d = 0.62, p < 0.01)."

    def __init__(self, papers, cache):
        super().__init__()
        self.papers, self.cache = papers, cache

    def environment(self):
        return {"PAPEREVAL_ARXIV_URL": self.url, "PAPEREVAL_BIORXIV_URL": self.url, "PAPEREVAL_CACHE": str(self.cache)}

    def __enter__(self):
        from papereval.papers.links import services

        super().__enter__()
        for site in (services.ARXIV, services.RXIV):
            self._environment.setattr(site, "pace", 0)
            self._environment.setattr(site, "_barred_until", {})
        return self

    def respond(self, method, path, headers, body):
        route = r"/(api/query\?id_list=|pdf/|details/\w+/|content/)(.+?)(?:v(\d+))?(?:\.full\.pdf)?"
        kind, name, version = re.fullmatch(route, path).groups()
        versions = self.papers.get(name, [])
        version = int(version or len(versions))
        known = 0 < version <= len(versions)
        if kind.startswith("api"):
            entry = f"<id>http://arxiv.org/abs/{name}v{version}</id><title>{escape(self.TITLE)}</title>"
            entry = f"<entry>{entry}<summary>{escape(self.ABSTRACT)}</summary></entry>" if known else ""
            return Http(body=f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>')
        if kind.startswith("details"):
            here = ("medrxiv" in kind) == name[-8:].isdigit()
            record = {"title": self.TITLE, "abstract": self.ABSTRACT}
            return Http(body={"collection": [record | {"version": str(n + 1)} for n in range(len(versions) * here)]})
        pdf = versions[version - 1] if known else Http(404)
        return pdf if isinstance(pdf, Http) else Http(body=pdf, headers={"Content-Type": "application/pdf"})
