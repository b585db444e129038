"""papereval ask: put a question to a paper."""

from typing import Annotated

import typer

from ..asking import reply as asking
from ..papers.read import read_paper
from ..project.folder import Project
from .common import AsJson, Backend, Model, ProjectFolder, say, say_json, warn


def ask(
    paper: Annotated[str, typer.Argument(help="A PDF, .txt or .md file, or an arXiv, bioRxiv or medRxiv link.")],
    question: Annotated[str, typer.Argument(help="The question, in quotation marks.")],
    backend: Backend = "offline",
    model: Model = None,
    project: ProjectFolder = None,
    as_json: AsJson = False,
) -> None:
    """Find the passages of a paper that best answer a question."""
    asking.require_sensible(question, backend, model)  # before a download, or a new project folder
    opened = Project(project) if project else None
    read = opened.add_paper(paper) if opened else read_paper(paper)
    reply = asking.ask(read, question, backend=backend, model=model, store=opened.store if opened else None)
    for warning in reply.warnings:
        warn(f"{paper}: {warning}")
    if as_json:
        say_json({"source": paper, **reply.model_dump(mode="json")})
    else:
        say(f"{reply}\n\nhv-tail: {reply.check['recommendation']} · {reply.method}")
