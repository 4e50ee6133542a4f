"""A DeBERTa-v3 classifier as an ONNX file: the token ids of a pair of texts in, each label's probability out."""

import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from crewroom.models.local.graph import Array, Graph


def export(folder: Path, target: Path, max_tokens: int) -> None:
    """Write the file from a folder's config.json and original weights."""
    _Classifier(folder, max_tokens).save(target)


class _Classifier:
    """`state` below has a row for each token."""

    def __init__(self, folder: Path, max_tokens: int) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        tensors = load_file(folder / "model.safetensors")
        self._weights = {name.removeprefix("deberta."): tensor.astype(np.float32) for name, tensor in tensors.items()}
        self._head_count = self._config["num_attention_heads"]
        self._graph = Graph()
        self._ids = self._graph.input("ids", np.int64, ["tokens"])
        self._distances = self._distance_embeddings()

        # Only the buckets that occur in the text are multiplied out.
        op = self._graph.op
        length = op("Shape", self._ids)
        buckets = op("Slice", self._buckets(max_tokens), np.array([0, 0]), op("Concat", length, length, axis=0))
        self._first_bucket = op("ReduceMin", op("Reshape", buckets, np.array([-1])))
        self._end_bucket = op("Add", op("ReduceMax", op("Reshape", buckets, np.array([-1]))), np.array(1))
        self._pair_buckets = op("Expand", op("Sub", buckets, self._first_bucket), np.array([self._head_count, 1, 1]))
        self._reverse_buckets = op("Transpose", self._pair_buckets, perm=[0, 2, 1])

    def save(self, target: Path) -> None:
        op = self._graph.op
        embedded = self._graph.lookup(self._weights["embeddings.word_embeddings.weight"], self._ids)
        state = self._norm(embedded, "embeddings")

        layers = [f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"])]
        for layer in layers:
            attended = self._dense(self._attend(state, layer), f"{layer}.attention.output.dense")
            state = self._norm(op("Add", state, attended), f"{layer}.attention.output")
            if layer == layers[-1]:
                state = op("Gather", state, np.array([0]))  # Only the first token is classified.
            inner = op("Gelu", self._dense(state, f"{layer}.intermediate.dense"))
            # A few of these values are huge, and in 8 bits they would drown the rest.
            state = self._norm(op("Add", state, self._exact_dense(inner, f"{layer}.output.dense")), f"{layer}.output")

        pooled = op("Gelu", self._exact_dense(state, "pooler.dense"))
        self._graph.save(op("Softmax", self._exact_dense(pooled, "classifier")), target)

    def _attend(self, state: str, layer: str) -> str:
        """DeBERTa's attention, which has three terms: content to content, content to distance, and the reverse."""
        op = self._graph.op
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (self._heads(self._dense(state, name)) for name in names)

        to_content = op("MatMul", query, op("Transpose", key, perm=[0, 2, 1]))
        to_distance = op("GatherElements", self._by_distance(query, names[1]), self._pair_buckets, axis=2)
        from_distance = op("GatherElements", self._by_distance(key, names[0]), self._reverse_buckets, axis=2)
        scores = op("Add", op("Add", to_content, to_distance), op("Transpose", from_distance, perm=[0, 2, 1]))

        scale = np.array((3 * self._config["hidden_size"] / self._head_count) ** -0.5, np.float32)
        mixed = op("MatMul", op("Softmax", op("Mul", scores, scale)), value)
        return op("Flatten", op("Transpose", mixed, perm=[1, 0, 2]))

    def _by_distance(self, heads: str, projection: str) -> str:
        """Each head's score for each token and bucket."""
        projected = self._distances @ self._weights[f"{projection}.weight"].T + self._weights[f"{projection}.bias"]
        table = projected.reshape(len(projected), self._head_count, -1).transpose(1, 2, 0)
        in_use = self._graph.op("Slice", table, self._first_bucket, self._end_bucket, np.array([2]))
        return self._graph.op("MatMul", heads, in_use)

    def _distance_embeddings(self) -> Array:
        table = self._weights["encoder.rel_embeddings.weight"]
        spread = np.sqrt(table.var(-1, keepdims=True) + self._config["layer_norm_eps"])
        normed: Array = (table - table.mean(-1, keepdims=True)) / spread
        return normed * self._weights["encoder.LayerNorm.weight"] + self._weights["encoder.LayerNorm.bias"]

    def _buckets(self, length: int) -> Array:
        """For each pair of tokens, the bucket of their distance: exact when near, and on a log scale beyond."""
        span = self._config["position_buckets"]
        near = span // 2
        farthest = self._config["max_position_embeddings"] - 1

        gap = np.subtract.outer(np.arange(length), np.arange(length))
        far = np.ceil(np.log(np.maximum(abs(gap), near) / near) / np.log(farthest / near) * (near - 1)) + near
        buckets: Array = np.where(abs(gap) <= near, gap, far * np.sign(gap)).astype(np.int64) + span
        return buckets.clip(0, 2 * span - 1)

    def _heads(self, state: str) -> str:
        split = self._graph.op("Reshape", state, np.array([0, self._head_count, -1]))
        return self._graph.op("Transpose", split, perm=[1, 0, 2])

    def _dense(self, state: str, name: str) -> str:
        product = self._graph.linear_by_row(state, self._weights[f"{name}.weight"])
        return self._graph.op("Add", product, self._weights[f"{name}.bias"])

    def _exact_dense(self, state: str, name: str) -> str:
        return self._graph.op("Gemm", state, self._weights[f"{name}.weight"].T, self._weights[f"{name}.bias"])

    def _norm(self, state: str, name: str) -> str:
        scale, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._graph.op("LayerNormalization", state, scale, bias, epsilon=self._config["layer_norm_eps"])
