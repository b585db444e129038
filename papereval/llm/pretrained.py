"""Small pretrained models that run on this machine. Their files are downloaded once, and no text ever leaves."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from ..errors import PaperEvalError, require_extra

MODELS_FOLDER = "PAPEREVAL_MODELS"
"""Names a folder that holds OWNER/MODEL/..., for machines that cannot reach Hugging Face."""

Network = TypeVar("Network")


def load(name: str, weights: str, open_weights: Callable[[str], Network], *, max_tokens: int) -> tuple[Any, Network]:
    """A model's tokenizer and its network."""
    require_extra("semantic", "The semantic back end", "onnxruntime", "safetensors", "tokenizers", "huggingface_hub")
    from tokenizers import Tokenizer, Truncation

    vocabulary, weights_file = _model_file(name, "tokenizer.json"), _model_file(name, weights)
    try:
        tokenizer, network = Tokenizer.from_file(vocabulary), open_weights(weights_file)
    except Exception as error:  # these libraries raise bare exceptions
        raise PaperEvalError(
            f"The model {name} is damaged ({error}). Delete {Path(vocabulary).parent} and download it again."
        ) from error
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=max_tokens)
    return tokenizer.compile(), network


def encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _model_file(name: str, file: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if folder := os.environ.get(MODELS_FOLDER):
        path = Path(folder, name, file)
        if not path.is_file():
            raise PaperEvalError(f"{path} is missing. Copy it from huggingface.co/{name}, or unset {MODELS_FOLDER}.")
        return str(path)
    if isinstance(kept := try_to_load_from_cache(name, file), str):
        return kept
    try:
        return str(hf_hub_download(name, file))
    except Exception as error:  # the hub's errors share no base class
        raise PaperEvalError(
            f"Could not download {file} of {name} from Hugging Face ({type(error).__name__}). Check the connection, "
            f"or put the model's files in FOLDER/{name} and set {MODELS_FOLDER}=FOLDER."
        ) from error
