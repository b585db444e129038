"""MiniLM sentence embeddings, through ONNX."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .pretrained import encodable, load

MINILM = "Xenova/all-MiniLM-L6-v2"
MINILM_TOKENS = 256
"""The length that the model's authors set; the rest of a longer text is not read."""


def embed(texts: Sequence[str], *, max_tokens: int = MINILM_TOKENS) -> NDArray[np.float32]:
    """One row of unit length for each text, so that a dot product is a cosine.

    On a CPU, batches are no faster, and with quantised weights they make a result depend on its neighbours.
    """
    tokenizer, session = _minilm(max_tokens)
    vectors = np.empty((len(texts), 384), dtype=np.float32)
    for row, text in enumerate(texts):
        tokens = tokenizer.encode(encodable(text))
        given = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        inputs = {slot.name: np.array([given[slot.name]], dtype=np.int64) for slot in session.get_inputs()}
        vectors[row] = session.run(None, inputs)[0][0].mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


@cache
def _minilm(max_tokens: int) -> tuple[Any, Any]:
    return load(MINILM, "onnx/model_quantized.onnx", _session, max_tokens=max_tokens)


def _session(weights: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # leaves idle cores to the notebook
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
