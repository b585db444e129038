"""Small transformer models run on this machine through ONNX: the loader, and MiniLM sentence embeddings."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import PaperEvalError, require_extra

MINILM = "Xenova/all-MiniLM-L6-v2"
MINILM_TOKENS = 256
"""The length that the model's authors set; the rest of a longer text is not read."""
MODELS_FOLDER = "PAPEREVAL_MODELS"
"""Names a folder that holds OWNER/MODEL/..., for machines that cannot reach Hugging Face."""


class OnnxModel:
    """A tokenizer with its network. The files are downloaded once, and no text ever leaves the machine."""

    def __init__(self, name: str, weights: str, *, max_tokens: int) -> None:
        require_extra("semantic", "The semantic back end", "onnxruntime", "tokenizers", "huggingface_hub")
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # leaves idle cores to the notebook
        vocabulary, network = _model_file(name, "tokenizer.json"), _model_file(name, weights)
        try:
            tokenizer = Tokenizer.from_file(vocabulary)
            self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # both libraries raise bare exceptions
            raise PaperEvalError(
                f"The model {name} is damaged ({error}). Delete {Path(vocabulary).parent} and download it again."
            ) from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=max_tokens)
        self._tokenizer = tokenizer.compile()

    def run(self, text: str, pair: str | None = None) -> NDArray[np.float32]:
        """The network's first output for one text, or one pair.

        On a CPU, batches are no faster, and with quantised weights they make a result depend on its neighbours.
        """
        tokens = self._tokenizer.encode(_encodable(text) if pair is None else (_encodable(text), _encodable(pair)))
        given = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        inputs = {slot.name: np.array([given[slot.name]], dtype=np.int64) for slot in self._session.get_inputs()}
        return np.asarray(self._session.run(None, inputs)[0][0], dtype=np.float32)


def embed(texts: Sequence[str], *, max_tokens: int = MINILM_TOKENS) -> NDArray[np.float32]:
    """One row of unit length for each text, so that a dot product is a cosine."""
    model = _minilm(max_tokens)
    vectors = np.array([model.run(text).mean(axis=0) for text in texts], dtype=np.float32).reshape(-1, 384)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


@cache
def _minilm(max_tokens: int) -> OnnxModel:
    return OnnxModel(MINILM, "onnx/model_quantized.onnx", max_tokens=max_tokens)


def _encodable(text: str) -> str:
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
