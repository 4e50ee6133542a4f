"""A DeBERTa-v3 classifier in numpy, from its original weights. PyTorch would be a far larger download than they are."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FILES = ["config.json", "tokenizer.json", "model.safetensors"]
_EMBEDDINGS = "embeddings.word_embeddings.weight"


class Classifier:
    def __init__(self, folder: Path, most_tokens: int) -> None:
        from tokenizers import Tokenizer

        self._config = json.loads((folder / "config.json").read_bytes())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(most_tokens)
        self._weights = _read_weights(folder / "model.safetensors")
        self._layers = [f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"])]
        distances = self._norm(self._weights["encoder.rel_embeddings.weight"], "encoder")
        self._by_distance = {
            layer: [self._heads(distances, layer, part) for part in ("query", "key")] for layer in self._layers
        }

    def probabilities(self, first: str, second: str) -> dict[str, float]:
        ids = self._tokenizer.encode(first, second).ids
        state = self._norm(self._weights[_EMBEDDINGS][ids].astype(np.float32), "embeddings")
        distance = self._buckets(len(ids))
        for layer in self._layers:
            attended = self._dense(self._attend(state, layer, distance), f"{layer}.attention.output.dense")
            state = self._norm(state + attended, f"{layer}.attention.output")
            state = state[:1] if layer == self._layers[-1] else state  # Only the first token is classified.
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._norm(state + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        chances = _softmax(self._dense(_gelu(self._dense(state[0], "pooler.dense")), "classifier"))
        return {label: float(chances[int(place)]) for place, label in self._config["id2label"].items()}

    def _attend(self, state: Array, layer: str, distance: Array) -> Array:
        """Attention has three terms: content to content, content to distance, and distance to content."""
        query, key, value = (self._heads(state, layer, part) for part in ("query", "key", "value"))
        low, high = distance.min(), distance.max() + 1
        far_query, far_key = (part[:, low:high].swapaxes(1, 2) for part in self._by_distance[layer])
        heads, rows = len(query), np.arange(len(state)) * (high - low)
        scores = query @ key.swapaxes(1, 2)
        scores += (query @ far_key).reshape(heads, -1).take(rows[:, None] + distance - low, axis=1)
        scores += (key @ far_query).reshape(heads, -1).take(rows[None, :] + distance - low, axis=1)
        scores *= (3 * query.shape[-1]) ** -0.5
        mixed: Array = (_softmax(scores) @ value).swapaxes(0, 1).reshape(state.shape)
        return mixed

    def _buckets(self, length: int) -> Array:
        """For each pair of tokens, the row of their distance: exact when near, and on a log scale beyond."""
        span, farthest = self._config["position_buckets"], self._config["max_position_embeddings"] - 1
        gap, near = np.subtract.outer(np.arange(length), np.arange(length)), span // 2
        far = np.ceil(np.log(np.maximum(abs(gap), near) / near) / np.log(farthest / near) * (near - 1)) + near
        rows: Array = np.where(abs(gap) <= near, gap, far * np.sign(gap)).astype(int) + span
        return rows.clip(0, 2 * span - 1)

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


def _read_weights(path: Path) -> dict[str, Array]:
    """The word embeddings are most of the file, and stay on the disk."""
    data = np.memmap(path, np.uint8, "r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    weights = {}
    for name, entry in json.loads(data[8:start].tobytes()).items():
        if kind := {"F16": np.float16, "F32": np.float32}.get(entry.get("dtype")):
            begin, end = entry["data_offsets"]
            tensor = np.asarray(data[start + begin : start + end]).view(kind).reshape(entry["shape"])
            weights[name.removeprefix("deberta.")] = tensor if name.endswith(_EMBEDDINGS) else tensor.astype(np.float32)
    return weights


def _gelu(values: Array) -> Array:
    result: Array = values * (0.5 + 0.5 * np.tanh(values * (0.7978846 + 0.0356774 * values * values)))
    return result


def _softmax(scores: Array) -> Array:
    result: Array = np.exp(scores - scores.max(-1, keepdims=True))
    result /= result.sum(-1, keepdims=True)
    return result
