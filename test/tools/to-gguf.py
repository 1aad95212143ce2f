"""Fetches a small Llama- or Granite-shaped chat model from the hub and writes it as an 8-bit GGUF file.

Usage: to-gguf.py REPOSITORY FOLDER OUTPUT. Exits with 3 when the hub does not give the model.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches numpy the bfloat16 of the weights)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

# By the hub's model type: llama.cpp's architecture, and its name for the way that text is split before merging.
FAMILIES = {"llama": (gguf.MODEL_ARCH.LLAMA, "smollm"), "granitemoehybrid": (gguf.MODEL_ARCH.GRANITE, "dbrx")}


def add_shape(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])
    if "logits_scaling" in config:
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def add_vocabulary(writer, folder, splitter):
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    tokens = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    texts, kinds = zip(*(tokens[number] for number in range(len(tokens))))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list(list(texts))
    writer.add_token_types(list(kinds))
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def paired_for_rotation(weights, heads):
    """The hub keeps the two halves of each head apart, and llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def llama_tensors(folder, config):
    for name, weights in load_file(folder / "model.safetensors").items():
        if "q_proj" in name:
            yield name, paired_for_rotation(weights, config["num_attention_heads"])
        elif "k_proj" in name:
            yield name, paired_for_rotation(weights, config["num_key_value_heads"])
        elif "shared_mlp.input_linear" in name:
            for part, half in zip(["mlp.gate_proj", "mlp.up_proj"], np.split(weights, 2)):
                yield name.replace("shared_mlp.input_linear", part), half
        else:
            yield name.replace("shared_mlp.output_linear", "mlp.down_proj"), weights


def main(repository, folder, output):
    try:
        snapshot_download(repository, local_dir=folder, allow_patterns=["*.json", "*.jinja", "model.safetensors"])
    except Exception as error:
        print(f"{repository}: {error}", file=sys.stderr)
        sys.exit(3)
    config = json.loads((folder / "config.json").read_text())
    architecture, splitter = FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(output, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_name(repository.split("/")[1])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    add_shape(writer, config)
    add_vocabulary(writer, folder, splitter)
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, weights in llama_tensors(folder, config):
        kind = gguf.GGMLQuantizationType.F32 if weights.ndim == 1 else gguf.GGMLQuantizationType.Q8_0
        packed = gguf.quants.quantize(weights.astype(np.float32), kind)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), packed, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


main(sys.argv[1], Path(sys.argv[2]), sys.argv[3])
