"""Tiny checkpoints, and a task that tiny models learn in a second."""

import itertools
import string
from pathlib import Path

import torch
import transformers as hf
from tokenizers import pre_tokenizers

from pseudocc.seq2seq import Pair, TaskData, read_recipe

PAPER_SETUPS = "rnd2rnd bert2rnd rnd2bert bert2bert bertshare rnd2gpt gpt bert2gpt".split()
SETUPS = [*PAPER_SETUPS, "bart", "scratch"]
DEPTH = 3
_WORDS = [*itertools.permutations("abc", 2), "a", "b", "abc", "cba"]
PAIRS = [Pair(" ".join(letters), " ".join(reversed(letters))) for letters in _WORDS]
DATA = TaskData({"train": PAIRS}, PAIRS)


def write_checkpoints(folder: Path) -> None:
    """Folders `bert`, `roberta`, `gpt`, `llama` and `bart`, in Transformers' format."""
    torch.manual_seed(1)
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    pieces += [f"##{letter}" for letter in letters]
    byte_pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "<|endoftext|>", "Ġa", "Ġb", "Ġc"]
    byte_pieces += sorted(pre_tokenizers.ByteLevel.alphabet())
    bpe = {"vocab": _numbered(byte_pieces), "merges": [("Ġ", letter) for letter in "abc"]}
    bert = {
        "hidden_size": 32,
        "num_hidden_layers": DEPTH,
        "num_attention_heads": 2,
        "intermediate_size": 64,
        "max_position_embeddings": 64,
        "initializer_range": 0.15,
    }
    gpt = {"n_embd": 32, "n_layer": DEPTH, "n_head": 2, "n_positions": 64}
    gpt |= {"initializer_range": 0.15, "bos_token_id": 5, "eos_token_id": 5}
    bart = {"d_model": 32, "max_position_embeddings": 64, "init_std": 0.15}
    bart |= {"attention_dropout": 0.1, "activation_dropout": 0.1}
    for side in ("encoder", "decoder"):
        bart |= {f"{side}_layers": DEPTH, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 64}
    for name, model_class, sizes, tokenizer in (
        ("bert", hf.BertForMaskedLM, bert, hf.BertTokenizer(vocab=_numbered(pieces))),
        ("roberta", hf.RobertaForMaskedLM, bert, hf.RobertaTokenizer(**bpe)),
        ("gpt", hf.GPT2LMHeadModel, gpt, hf.GPT2Tokenizer(**bpe)),
        ("llama", hf.LlamaForCausalLM, bert | {"num_key_value_heads": 1}, hf.GPT2Tokenizer(**bpe)),
        ("bart", hf.BartForConditionalGeneration, bart, hf.BartTokenizer(**bpe)),
    ):
        model = model_class(model_class.config_class(vocab_size=len(tokenizer), **sizes))
        with torch.no_grad():  # Or biases and norms would equal those of any new model.
            for parameter in model.parameters():
                parameter += 0.01 * torch.randn_like(parameter)
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)


def settings(checkpoints: Path, setup: str, *more: str) -> list[str]:
    """Overrides for a one-layer model of the setup."""
    return [
        *(f"model.{family}={checkpoints / family}" for family in ("bert", "gpt", "bart", "llama")),
        f"model.setup={setup}",
        *"model.width=32 model.encoder_layers=1 model.decoder_layers=1 model.dropout=0".split(),
        *"train.steps=90 train.batch_size=10 train.learning_rate=0.01 train.warmup=5".split(),
        *"train.by_length=false data.max_source=24 data.max_target=12".split(),
        "train.precision=float32",
        *more,
    ]


def recipe(checkpoints: Path, setup: str, *more: str):
    return read_recipe(None, settings(checkpoints, setup, *more))


def _numbered(tokens: list[str]) -> dict[str, int]:
    return {token: index for index, token in enumerate(tokens)}
