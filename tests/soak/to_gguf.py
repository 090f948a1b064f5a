"""Downloads a model of the Llama family, and saves it for llama.cpp: to_gguf.py NAME FILE"""

import json
import sys
from pathlib import Path

import gguf
import numpy
from huggingface_hub import snapshot_download

folder = Path(snapshot_download(sys.argv[1], allow_patterns=["*.json", "model.safetensors"]))
config, tokenizer, chat = (
    json.loads((folder / f"{name}.json").read_text())
    for name in ("config", "tokenizer", "tokenizer_config")
)
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
out = gguf.GGUFWriter(sys.argv[2], "llama")
out.add_block_count(config["num_hidden_layers"])
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(heads["q_proj"])
out.add_head_count_kv(heads["k_proj"])
out.add_rope_freq_base(config["rope_theta"])
out.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
special = {token["id"] for token in tokenizer["added_tokens"]}
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("smollm")
out.add_token_list(sorted(vocabulary, key=vocabulary.get))
out.add_token_types([3 if number in special else 1 for number in range(len(vocabulary))])
out.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])
out.add_add_bos_token(False)
out.add_chat_template(chat["chat_template"])

content = (folder / "model.safetensors").read_bytes()
start = 8 + int.from_bytes(content[:8], "little")
names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, entry in json.loads(content[8:start]).items():
    if name == "__metadata__":
        continue
    assert entry["dtype"] == "BF16"
    first, last = (start + offset for offset in entry["data_offsets"])
    bits = numpy.frombuffer(content[first:last], numpy.uint16).astype(numpy.uint32) << 16
    weights = bits.view(numpy.float32).reshape(entry["shape"])
    if count := heads.get(name.split(".")[-2]):  # llama.cpp interleaves the halves of each head
        weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2)
        weights = weights.reshape(entry["shape"])
    kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    own_name = names.get_name(name, try_suffixes=[".weight"])
    out.add_tensor(own_name, gguf.quantize(weights, kind), raw_dtype=kind)
out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
