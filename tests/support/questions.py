"""A minimal request, for tests of the model interface itself."""

from pydantic import BaseModel, Field

from papereval.llm import Request


class Rating(BaseModel):
    stars: int = Field(ge=1, le=5)


def question(material="A short paper.", **options):
    return Request(**{"instructions": "Rate it.", "material": material, "schema": Rating} | options)
