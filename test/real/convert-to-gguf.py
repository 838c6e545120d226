"""Downloads a Llama-shaped SmolLM model and writes it as GGUF: convert-to-gguf.py REPOSITORY FILE.

conda-forge's llama.cpp comes without its converter, so this uses the same project's `gguf` library.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy
import safetensors
from huggingface_hub import snapshot_download

repository, target = sys.argv[1:]
files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
source = Path(snapshot_download(repository, allow_patterns=files))
config = json.loads((source / "config.json").read_bytes())
tokenizer = json.loads((source / "tokenizer.json").read_bytes())

writer = gguf.GGUFWriter(target, "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
rotated_heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
for name, tensor in safetensors.deserialize((source / "model.safetensors").read_bytes()):
    raw = numpy.frombuffer(tensor["data"], numpy.uint8)
    weights = gguf.dequantize(raw, gguf.GGMLQuantizationType.BF16).reshape(tensor["shape"])
    if heads := rotated_heads.get(name.split(".")[-2]):
        # Transformers rotates the two halves of a head against each other; llama.cpp rotates neighbouring rows.
        weights = weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    stored = weights if weights.ndim == 1 else weights.astype(numpy.float16)
    writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), stored)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
