"""Writes a network as an ONNX file with 8-bit weights. Hub mirrors often carry only a model's original weights."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array = NDArray[Any]

_OPSETS = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
_IR_VERSION = 11  # The newest that onnxruntime 1.23 reads, which is the last for Intel Macs.
_MAX_WEIGHT = 63  # With all 8 bits, sums overflow on processors that lack VNNI.


class Graph:
    """Operators in the order in which they run. Each method returns the name of its result."""

    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._nodes: list[onnx.NodeProto] = []

    def input(self, name: str, dtype: type, shape: list[int | str]) -> str:
        element_type = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, element_type, shape))
        return name

    def op(self, kind: str, *arguments: str | Array, **attributes: Any) -> str:
        """Apply an ONNX operator to earlier results and to arrays."""
        names = [argument if isinstance(argument, str) else self._constant(argument) for argument in arguments]
        result = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def linear(self, values: str, weight: Array) -> str:
        """`values @ weight.T`, in integers."""
        rows, scales = _quantised(weight, _MAX_WEIGHT)
        return self.op("DynamicQuantizeMatMul", values, rows.T, scales, domain="com.microsoft")

    def linear_by_row(self, values: str, weight: Array) -> str:
        """As `linear`, but each row has a scale of its own, so that one token's large values spare the others."""
        scales = self.op("ReduceMax", self.op("Abs", values), np.array([-1]))
        return self.op("Mul", self.linear(self.op("Div", values, scales), weight), scales)

    def lookup(self, table: Array, indexes: str) -> str:
        """`table[indexes]`."""
        rows, scales = _quantised(table, 127)
        found = self.op("Cast", self.op("Gather", rows, indexes), to=onnx.TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", scales[:, None], indexes))

    def save(self, output: str, path: Path) -> None:
        outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, outputs, self._constants)
        onnx.save(helper.make_model(graph, opset_imports=_OPSETS, ir_version=_IR_VERSION), path, "protobuf")

    def _constant(self, array: Array) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name


def _quantised(matrix: Array, limit: int) -> tuple[Array, Array]:
    """The rows as integers of up to `limit`, and what to multiply each by."""
    scales = abs(matrix).max(axis=1) / limit + 1e-12
    return (matrix / scales[:, None]).round().astype(np.int8), scales.astype(np.float32)
