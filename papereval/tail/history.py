"""A file of earlier questions, oldest first."""

import json
from os import PathLike

from ..core.files import MEGABYTE, decode_text, read_file
from ..errors import PaperEvalError

LIMIT = 10 * MEGABYTE
_EXPECTED = 'Give a JSON list of the earlier questions, oldest first, such as ["What was measured?", "And how?"].'


def read_history(path: str | PathLike[str]) -> list[str]:
    """A JSON list of questions, or of chat messages, of which the user's count."""
    try:
        turns = json.loads(decode_text(read_file(path, LIMIT), str(path)))
    except (ValueError, RecursionError) as error:
        raise PaperEvalError(f"{path} is not JSON ({error}). {_EXPECTED}") from error
    if not isinstance(turns, list):
        raise PaperEvalError(f"{path} does not hold a list. {_EXPECTED}")
    questions = []
    for number, turn in enumerate(turns, start=1):
        match turn:
            case str(question) | {"role": "user", "content": str(question)}:
                questions.append(question)
            case {"role": str(role)} if role != "user":
                continue
            case _:
                raise PaperEvalError(f"{path}: item {number} is not a question. {_EXPECTED}")
    return questions
