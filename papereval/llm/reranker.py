"""A small cross-encoder that reads a question and a passage together.

The network is a six-layer BERT. Running it in numpy takes a few lines and needs only the publisher's own weights.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .pretrained import encodable, load

RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
LAYERS = 6
HEADS = 12
MAX_TOKENS = 320

Array = NDArray[np.float32]


def rerank(question: str, passages: Sequence[str]) -> list[float]:
    """How well each passage answers the question, from about −11 (not at all) to about 10."""
    return [_network().score(question, passage) for passage in passages]


def _weights(file: str) -> dict[str, Any]:
    from safetensors.numpy import load_file

    return {name.removeprefix("bert."): array for name, array in load_file(file).items()}


class _CrossEncoder:
    def __init__(self) -> None:
        self._tokenizer, self._weights = load(RERANKER, "model.safetensors", _weights, max_tokens=MAX_TOKENS)

    def score(self, question: str, passage: str) -> float:
        tokens = self._tokenizer.encode((encodable(question), encodable(passage)))
        lookups = {"word": tokens.ids, "token_type": tokens.type_ids, "position": range(len(tokens.ids))}
        rows = [self._weights[f"embeddings.{kind}_embeddings.weight"][list(ids)] for kind, ids in lookups.items()]
        state = self._normalised("embeddings", np.sum(rows, axis=0))
        for layer in range(LAYERS):
            # The classifier reads only the first token, so the last layer need compute no other.
            state = self._layer(f"encoder.layer.{layer}", state[:1] if layer == LAYERS - 1 else state, state)
        return float(self._dense("classifier", np.tanh(self._dense("pooler.dense", state)))[0, 0])

    def _layer(self, name: str, state: Array, context: Array) -> Array:
        attended = self._dense(f"{name}.attention.output.dense", self._attention(name, state, context))
        state = self._normalised(f"{name}.attention.output", state + attended)
        hidden = _gelu(self._dense(f"{name}.intermediate.dense", state))
        return self._normalised(f"{name}.output", state + self._dense(f"{name}.output.dense", hidden))

    def _attention(self, name: str, state: Array, context: Array) -> Array:
        query, key, value = (
            self._dense(f"{name}.attention.self.{part}", source).reshape(len(source), HEADS, -1).swapaxes(0, 1)
            for part, source in (("query", state), ("key", context), ("value", context))
        )
        affinity = query * query.shape[-1] ** -0.5 @ key.swapaxes(1, 2)
        shares = np.exp(affinity - affinity.max(axis=-1, keepdims=True))
        mixed: Array = shares @ value / shares.sum(axis=-1, keepdims=True)
        return mixed.swapaxes(0, 1).reshape(state.shape)

    def _dense(self, name: str, state: Array) -> Array:
        return np.asarray(state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _normalised(self, name: str, state: Array) -> Array:
        unit = (state - state.mean(axis=-1, keepdims=True)) / np.sqrt(state.var(axis=-1, keepdims=True) + 1e-12)
        return np.asarray(unit * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"])


def _gelu(x: Array) -> Array:
    """The usual tanh form, which is within 0.001 of the exact one and several times faster."""
    return np.asarray(0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x))), dtype=np.float32)


@cache
def _network() -> _CrossEncoder:
    return _CrossEncoder()
