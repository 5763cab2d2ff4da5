"""A Llama checkpoint and its adapter as one 8-bit ONNX graph.

The graph reads a few new tokens. It is given the keys and values of the earlier ones, and a bias
that says which of them each new token may see, so that all of a beam shares one memory.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from pseudocc.reader.sizes import Sizes
from pseudocc.seq2seq.eight_bits import unpacked

# Weights and activations get a scale for each block. With one for each row, a few huge
# activations leave no precision for the rest.
BLOCK = 64
_OPSETS = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]


@dataclass(frozen=True)
class _Weights:
    base: Any
    adapter: Mapping[str, np.ndarray]
    scale: float

    def __getitem__(self, name: str) -> np.ndarray:
        weight = self.base.get_tensor(f"{name}.weight").astype(np.float32)
        if f"{name}.lora_A.default.weight" in self.adapter:
            down, up = (self.adapter[f"{name}.lora_{side}.default.weight"] for side in "AB")
            weight += self.scale * (up.astype(np.float32) @ down.astype(np.float32))
        return weight


def write_graph(sizes: Sizes, base: Path, adapter: Path, scale: float, out: Path) -> None:
    """Writes `out` and its weights beside it. `scale` multiplies the adapter's product."""
    with safe_open(adapter, framework="np") as file:
        changes = unpacked({name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
    with safe_open(base, framework="np") as file:
        model = _Builder(sizes, _Weights(file, changes, scale)).model()
    onnx.save(model, out, save_as_external_data=True, location=f"{out.name}.data")


class _Builder:
    def __init__(self, sizes: Sizes, weights: _Weights) -> None:
        self._sizes, self._weights = sizes, weights
        self._model = helper.make_model(
            helper.make_graph([], "reader", [], []), opset_imports=_OPSETS, ir_version=11
        )
        self._graph = self._model.graph

    def model(self) -> onnx.ModelProto:
        sizes, weights = self._sizes, self._weights
        for name, type_ in (("tokens", TensorProto.INT64), ("wanted", TensorProto.INT64)):
            self._graph.input.append(helper.make_tensor_value_info(name, type_, None))
        for name in ("cos", "sin", "bias"):
            self._input(name)
        embeddings = weights["model.embed_tokens"]
        rows = self._node("Gather", self._constant(embeddings.astype(np.float16)), "tokens")
        hidden = self._node("Cast", rows, to=TensorProto.FLOAT)
        for layer in range(sizes.layers):
            hidden = self._node("Add", hidden, self._attention(hidden, layer))
            hidden = self._node("Add", hidden, self._feed_forward(hidden, layer))
        last = self._normalised(self._node("Gather", hidden, "wanted"), "model.norm")
        logits = self._linear(last, embeddings if sizes.tied else weights["lm_head"])
        self._output("scores", self._node("LogSoftmax", logits))
        return self._model

    def _attention(self, hidden: str, layer: int) -> str:
        sizes, name = self._sizes, f"model.layers.{layer}"
        query, key, value = (self._weights[f"{name}.self_attn.{each}_proj"] for each in "qkv")
        joined = np.concatenate([query / np.sqrt(np.float32(sizes.head)), key, value])
        heads = self._linear(self._normalised(hidden, f"{name}.input_layernorm"), joined)
        heads = self._swapped(self._shaped(heads, 0, -1, sizes.head))
        turning, values = self._split(heads, 0, sizes.heads + sizes.groups, sizes.groups)
        queries, keys = self._split(self._rotated(turning), 0, sizes.heads, sizes.groups)
        self._output(f"new_keys{layer}", keys)
        self._output(f"new_values{layer}", values)

        queries = self._shaped(queries, sizes.groups, -1, sizes.head)
        parts = [
            self._node("FusedMatMul", queries, each, transB=1, domain="com.microsoft")
            for each in (self._input(f"keys{layer}"), keys)
        ]
        scores = self._node("Add", self._node("Concat", *parts, axis=2), "bias")
        lengths = self._node("Concat", *(self._node("Shape", p, start=2) for p in parts), axis=0)
        old, new = self._nodes("Split", 2, self._node("Softmax", scores), lengths, axis=2)
        mixed = self._node(
            "Add",
            self._node("MatMul", old, self._input(f"values{layer}")),
            self._node("MatMul", new, values),
        )
        mixed = self._shaped(self._swapped(self._shaped(mixed, sizes.heads, -1, sizes.head)), 0, -1)
        return self._linear(mixed, self._weights[f"{name}.self_attn.o_proj"])

    def _rotated(self, heads: str) -> str:
        """Rotary positions. The first half of `sin` comes negated."""
        half = self._sizes.head // 2
        first, second = self._split(heads, 2, half, half)
        turned = self._node("Mul", self._node("Concat", second, first, axis=2), "sin")
        return self._node("Add", self._node("Mul", heads, "cos"), turned)

    def _feed_forward(self, hidden: str, layer: int) -> str:
        name = f"model.layers.{layer}"
        gate, up, down = (self._weights[f"{name}.mlp.{p}_proj"] for p in ("gate", "up", "down"))
        normal = self._normalised(hidden, f"{name}.post_attention_layernorm")
        both = self._linear(normal, np.concatenate([gate, up]))
        gates, values = self._split(both, 1, len(gate), len(up))
        opened = self._node("Mul", gates, self._node("Sigmoid", gates))
        return self._linear(self._node("Mul", opened, values), down)

    def _linear(self, given: str, weight: np.ndarray) -> str:
        outputs, inputs = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -inputs % BLOCK))).reshape(outputs, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-12) / 127
        steps = (np.rint(blocks / scales[:, :, None]) + 128).astype(np.uint8)
        constants = self._constant(steps), self._constant(scales.astype(np.float32))
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK}
        return self._node(
            "MatMulNBits", given, *constants, **shape, accuracy_level=4, domain="com.microsoft"
        )

    def _normalised(self, given: str, name: str) -> str:
        gains = self._constant(self._weights[name])
        return self._node("RMSNormalization", given, gains, epsilon=self._sizes.epsilon)

    def _shaped(self, given: str, *shape: int) -> str:
        return self._node("Reshape", given, self._constant(np.array(shape, np.int64)))

    def _swapped(self, given: str) -> str:
        return self._node("Transpose", given, perm=[1, 0, 2])

    def _split(self, given: str, axis: int, *lengths: int) -> list[str]:
        parts = self._constant(np.array(lengths, np.int64))
        return self._nodes("Split", len(lengths), given, parts, axis=axis)

    def _constant(self, array: np.ndarray) -> str:
        name = f"c{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def _input(self, name: str) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return name

    def _output(self, name: str, given: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [given], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def _node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self._nodes(kind, 1, *inputs, **attributes)[0]

    def _nodes(self, kind: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"n{len(self._graph.node)}_{at}" for at in range(count)]
        self._graph.node.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs
