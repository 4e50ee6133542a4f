"""A DeBERTa-v3 classifier in numpy, from its original weights. PyTorch would be a far larger download than they are."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

Array = NDArray[Any]
FILES = ["config.json", "tokenizer.json", "model.safetensors"]
_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"


class Classifier:
    """Labels a pair of texts. `state` below has a row for each token."""

    def __init__(self, folder: Path, max_tokens: int) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)

        file: Any = safe_open(folder / "model.safetensors", "numpy")
        self._embeddings = file.get_slice(_EMBEDDINGS)  # They are most of the file, and stay on the disk.
        self._weights: dict[str, Array] = {
            name.removeprefix("deberta."): file.get_tensor(name).astype(np.float32)
            for name in file.keys()  # noqa: SIM118  It is not a dict.
            if name != _EMBEDDINGS
        }

        self._layers = [f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"])]
        distances = self._norm(self._weights["encoder.rel_embeddings.weight"], "encoder")
        self._distance_queries = {layer: self._heads(distances, layer, "query") for layer in self._layers}
        self._distance_keys = {layer: self._heads(distances, layer, "key") for layer in self._layers}

    def probabilities(self, first: str, second: str) -> dict[str, float]:
        """The probability of each label, such as "entailment"."""
        ids = self._tokenizer.encode(first, second).ids
        embedded = np.concatenate([self._embeddings[token : token + 1] for token in ids])
        state = self._norm(embedded.astype(np.float32), "embeddings")
        buckets = self._distance_buckets(len(ids))

        for layer in self._layers:
            attended = self._dense(self._attend(state, layer, buckets), f"{layer}.attention.output.dense")
            state = self._norm(state + attended, f"{layer}.attention.output")
            if layer == self._layers[-1]:
                state = state[:1]  # Only the first token is classified.
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._norm(state + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")

        pooled = _gelu(self._dense(state[0], "pooler.dense"))
        probabilities = _softmax(self._dense(pooled, "classifier"))
        return {label: float(probabilities[int(index)]) for index, label in self._config["id2label"].items()}

    def _attend(self, state: Array, layer: str, buckets: Array) -> Array:
        """DeBERTa's attention, which has three terms: content to content, content to distance, and the reverse."""
        query = self._heads(state, layer, "query")
        key = self._heads(state, layer, "key")
        value = self._heads(state, layer, "value")

        # Only the distances that occur in this text are multiplied out.
        low = buckets.min()
        high = buckets.max() + 1
        distance_query = self._distance_queries[layer][:, low:high].swapaxes(1, 2)
        distance_key = self._distance_keys[layer][:, low:high].swapaxes(1, 2)
        row_starts = np.arange(len(state)) * (high - low)
        heads = len(query)

        scores = query @ key.swapaxes(1, 2)
        scores += (query @ distance_key).reshape(heads, -1).take(row_starts[:, None] + buckets - low, axis=1)
        scores += (key @ distance_query).reshape(heads, -1).take(row_starts[None, :] + buckets - low, axis=1)
        scores *= (3 * query.shape[-1]) ** -0.5
        mixed: Array = (_softmax(scores) @ value).swapaxes(0, 1).reshape(state.shape)
        return mixed

    def _distance_buckets(self, length: int) -> Array:
        """For each pair of tokens, the bucket of their distance: exact when near, and on a log scale beyond."""
        span = self._config["position_buckets"]
        near = span // 2
        farthest = self._config["max_position_embeddings"] - 1

        gap = np.subtract.outer(np.arange(length), np.arange(length))
        far = np.ceil(np.log(np.maximum(abs(gap), near) / near) / np.log(farthest / near) * (near - 1)) + near
        buckets: Array = np.where(abs(gap) <= near, gap, far * np.sign(gap)).astype(int) + span
        return buckets.clip(0, 2 * span - 1)

    def _heads(self, state: Array, layer: str, part: str) -> Array:
        projected = self._dense(state, f"{layer}.attention.self.{part}_proj")
        return projected.reshape(len(state), self._config["num_attention_heads"], -1).swapaxes(0, 1)

    def _dense(self, state: Array, name: str) -> Array:
        result: Array = state @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _norm(self, state: Array, name: str) -> Array:
        result: Array = state - state.mean(-1, keepdims=True)
        result /= np.sqrt((result * result).mean(-1, keepdims=True) + self._config["layer_norm_eps"])
        result *= self._weights[f"{name}.LayerNorm.weight"]
        result += self._weights[f"{name}.LayerNorm.bias"]
        return result


def _gelu(values: Array) -> Array:
    """GELU in its tanh approximation."""
    result: Array = values * (0.5 + 0.5 * np.tanh(values * (0.7978846 + 0.0356774 * values * values)))
    return result


def _softmax(scores: Array) -> Array:
    result: Array = np.exp(scores - scores.max(-1, keepdims=True))
    result /= result.sum(-1, keepdims=True)
    return result
