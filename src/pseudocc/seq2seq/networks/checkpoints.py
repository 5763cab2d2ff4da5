"""Pretrained checkpoints, by hub name or folder."""

import contextlib
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import torch
import transformers
from tokenizers import decoders
from torch import Tensor

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq import manifest
from pseudocc.seq2seq.manifest import Markers
from pseudocc.seq2seq.vocabulary import Vocabulary, read_vocabularies

Family = Literal["bert", "gpt", "bart", "llama"]
_ROBERTAS = ("roberta", "xlm-roberta")
_MODEL_TYPES = {
    "bert": ("bert", *_ROBERTAS),
    "gpt": ("gpt2",),
    "bart": ("bart",),
    "llama": ("llama",),
}
_LOADERS = {
    "bert": "AutoModelForMaskedLM",
    "gpt": "AutoModelForCausalLM",
    "bart": "AutoModelForSeq2SeqLM",
    "llama": "AutoModelForCausalLM",
}
# RoBERTa is BERT under other names, except that its positions do not start at 0.
_ROBERTA_NAMES = {
    "roberta.": "bert.",
    "lm_head.dense.": "cls.predictions.transform.dense.",
    "lm_head.layer_norm.": "cls.predictions.transform.LayerNorm.",
    "lm_head.": "cls.predictions.",
}
_BERT_KEYS = """vocab_size hidden_size num_hidden_layers num_attention_heads intermediate_size
    hidden_act hidden_dropout_prob attention_probs_dropout_prob max_position_embeddings
    type_vocab_size initializer_range layer_norm_eps""".split()
_BERT_POSITIONS = "bert.embeddings.position_embeddings.weight"


class Checkpoint:
    """Each part is fetched when it is first needed."""

    def __init__(self, family: Family, name: str) -> None:
        self.family, self.name = family, name

    @cached_property
    def config(self) -> Any:
        """For RoBERTa, that of the BERT that computes the same."""
        if self.family != "bert":
            return self._stored_config
        values = {key: getattr(self._stored_config, key) for key in _BERT_KEYS}
        values["max_position_embeddings"] -= self._first_position
        return transformers.BertConfig(**values)

    def vocabulary(self) -> Vocabulary:
        """A copy that the caller may add tokens to."""
        folder = Path(self.name)
        if (folder / manifest.FILE).exists():
            return read_vocabularies(folder, manifest.read_manifest(folder))[0]
        with self._fetching("vocabulary"):
            loaded = transformers.AutoTokenizer.from_pretrained(self.name, trust_remote_code=False)
            # Without its files, Transformers makes up a tokenizer of nothing but markers.
            if len(loaded) <= len(loaded.all_special_tokens):
                raise OSError("it has no tokenizer files")
        if self.family == "bert":
            start = opening = loaded.cls_token
            end = loaded.sep_token
        else:
            start = end = loaded.eos_token
            opening = loaded.bos_token if self.family == "bart" else None
        if self.family == "llama":
            start = loaded.tokenize("\n")[-1]
        markers = Markers(start, end, loaded.unk_token or end, opening, loaded.mask_token)
        tokenizer = loaded.backend_tokenizer
        if isinstance(tokenizer.decoder, decoders.WordPiece):
            # Its tidying joins some punctuation to words, and the tasks' texts are tokenised.
            tokenizer.decoder = decoders.WordPiece(cleanup=False)
        return Vocabulary(tokenizer, markers)

    def model(self) -> Any:
        return self._load()[0]

    def _load(self) -> tuple[Any, dict[str, Any]]:
        with self._fetching("safetensors weights (pickles are never loaded)"):
            return getattr(transformers, _LOADERS[self.family]).from_pretrained(
                self.name,
                use_safetensors=True,
                trust_remote_code=False,
                dtype=torch.float32,
                output_loading_info=True,
            )

    @cached_property
    def weights(self) -> dict[str, Tensor]:
        model, report = self._load()
        weights = {n: t for n, t in model.state_dict().items() if n not in report["missing_keys"]}
        if self._stored_config.model_type in _ROBERTAS:
            prefix = re.compile("^(" + "|".join(map(re.escape, _ROBERTA_NAMES)) + ")")
            weights = {prefix.sub(lambda m: _ROBERTA_NAMES[m[0]], n): t for n, t in weights.items()}
            weights[_BERT_POSITIONS] = weights[_BERT_POSITIONS][self._first_position :]
        return weights

    @cached_property
    def _stored_config(self) -> Any:
        with self._fetching("configuration"):
            config = transformers.AutoConfig.from_pretrained(self.name, trust_remote_code=False)
        if config.model_type not in (accepted := _MODEL_TYPES[self.family]):
            message = f"the checkpoint `{self.name}` is of the type `{config.model_type}`"
            raise InputError(message, hint=f"`model.{self.family}` takes: {', '.join(accepted)}.")
        return config

    @property
    def _first_position(self) -> int:
        config = self._stored_config
        return config.pad_token_id + 1 if config.model_type in _ROBERTAS else 0

    @contextlib.contextmanager
    def _fetching(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # The hub, its HTTP client and the file readers share no base.
            cause = (str(error).strip() or type(error).__name__).splitlines()[0]
            message = f"cannot load the {part} of the checkpoint `{self.name}`: {cause}"
            hint = f"Check the name and the network, or set `model.{self.family}` to a folder."
            raise InputError(message, hint=hint) from error
