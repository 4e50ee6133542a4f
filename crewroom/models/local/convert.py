"""Turns a Granite or SmolLM model's safetensors into a quantised GGUF file, one tensor at a time."""

import json
import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from crewroom.models.failures import ModelRefused

_VOCABULARY_SIZES = range(49_152, 49_200)  # The tokenizer that both families use.
_SMALL_MODEL_WIDTH = 1024  # Narrower models lose too much at four bits.
_TENSORS_PER_LAYER = 9
_STORED_AS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}


def read_config(folder: Path) -> dict[str, Any]:
    """The model's config.json. A model that cannot be converted raises ModelRefused."""
    config = _json(folder / "config.json")
    is_known = config.get("model_type") in ("granite", "llama") and config.get("vocab_size") in _VOCABULARY_SIZES
    if not is_known or config.get("rope_scaling"):
        raise ModelRefused(
            "Only Granite 3 and SmolLM2 models can be fetched by name. "
            "For another, download its GGUF file and set CREWROOM_MODEL=embedded/PATH.gguf."
        )
    return config


def convert(folder: Path, target: Path, on_progress: Callable[[float], None]) -> None:
    """Write the model in `folder` to the GGUF file `target`. `on_progress` gets the share that is done."""
    config = read_config(folder)
    writer = gguf.GGUFWriter(target, config["model_type"], use_temp_file=True)
    _describe_model(writer, config)
    _describe_tokenizer(writer, config, folder)

    layers = config["num_hidden_layers"]
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for count, (name, tensor) in enumerate(read_tensors(folder)):
        if count % 10 == 0:
            on_progress(min(1, count / (_TENSORS_PER_LAYER * layers + 2)))
        kind = _quantisation(name, tensor, config)
        quantised = gguf.quantize(_in_llama_order(name, tensor, config), kind)
        writer.add_tensor(str(gguf_names.get_name(name, try_suffixes=[".weight"])), quantised, raw_dtype=kind)

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def read_tensors(folder: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """Each tensor of a folder's safetensors files, with only one in memory at a time.

    The library validates a file and lists its tensors. It cannot give them, because numpy has no bfloat16.
    """
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, "numpy") as index, path.open("rb") as file:
            header_size = int.from_bytes(file.read(8), "little")
            file.seek(header_size, os.SEEK_CUR)
            for name in index.offset_keys():  # They follow each other with no gaps.
                entry = index.get_slice(name)
                values = np.fromfile(file, _STORED_AS[entry.get_dtype()], math.prod(entry.get_shape()))
                if entry.get_dtype() == "BF16":  # The upper half of a float32.
                    values = (values.astype(np.uint32) << 16).view(np.float32)
                yield name, values.astype(np.float32, copy=False).reshape(entry.get_shape())


def _in_llama_order(name: str, tensor: NDArray[np.float32], config: dict[str, Any]) -> NDArray[np.float32]:
    """Interleave the rotary halves of each attention head, as llama.cpp wants them."""
    if name.endswith("q_proj.weight"):
        heads = config["num_attention_heads"]
    elif name.endswith("k_proj.weight"):
        heads = config["num_key_value_heads"]
    else:
        return tensor
    return tensor.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)


def _quantisation(name: str, tensor: NDArray[np.float32], config: dict[str, Any]) -> gguf.GGMLQuantizationType:
    if tensor.ndim == 1:
        return gguf.GGMLQuantizationType.F32
    if "layers" not in name or config["hidden_size"] < _SMALL_MODEL_WIDTH:
        return gguf.GGMLQuantizationType.Q8_0
    return gguf.GGMLQuantizationType.Q4_0


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], folder: Path) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    tokens = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: (added["content"], gguf.TokenType.CONTROL) for added in tokenizer["added_tokens"]}
    rows = [tokens.get(number, (f"[PAD{number}]", gguf.TokenType.UNUSED)) for number in range(config["vocab_size"])]
    merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("refact" if config["model_type"] == "granite" else "smollm")
    writer.add_token_list([text for text, _ in rows])
    writer.add_token_types([kind for _, kind in rows])
    writer.add_token_merges(merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_json(folder / "tokenizer_config.json")["chat_template"])


def _json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_text(encoding="utf-8")))
