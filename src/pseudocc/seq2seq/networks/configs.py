"""The shape of each network: a checkpoint's, changed as the recipe says."""

import copy
from typing import Any

from transformers import BartConfig, BertConfig

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.settings import ModelSettings
from pseudocc.seq2seq.vocabulary import Vocabulary

PAPER_POSITIONS = 512


def bert_config(base: Any, settings: ModelSettings, depth: int | None, words: Vocabulary) -> Any:
    """`base` gives the sizes that the recipe leaves open. Without one they are BERT-Base's."""
    if base is None:
        width = settings.width or 768
        base = BertConfig(
            intermediate_size=4 * width,
            num_attention_heads=max(1, width // 64),
            initializer_range=_initial_deviation(width),
        )
    elif base.model_type == "gpt2":
        base = BertConfig(
            hidden_size=base.n_embd,
            num_attention_heads=base.n_head,
            num_hidden_layers=base.n_layer,
            intermediate_size=base.n_inner or 4 * base.n_embd,
            initializer_range=base.initializer_range,
        )
    config = _changed(
        base,
        words,
        hidden_size=settings.width,
        num_attention_heads=settings.heads,
        intermediate_size=settings.feed_forward,
        num_hidden_layers=depth or len(settings.layers) or None,
        max_position_embeddings=settings.max_positions,
        hidden_dropout_prob=settings.dropout,
        attention_probs_dropout_prob=settings.dropout,
    )
    # Padding is masked. A padding id would only stop one word's embedding from learning.
    config.pad_token_id = None
    return config


def gpt_config(base: Any, settings: ModelSettings, needed: int, words: Vocabulary) -> Any:
    """GPT-2 keeps as many positions as BERT has, unless more are `needed`."""
    return _changed(
        base,
        words,
        n_embd=settings.width,
        n_head=settings.heads,
        n_inner=settings.feed_forward,
        n_layer=settings.decoder_layers or len(settings.layers) or None,
        n_positions=settings.max_positions or min(base.n_positions, max(PAPER_POSITIONS, needed)),
        bos_token_id=words.start,
        eos_token_id=words.end,
        **dict.fromkeys(("embd_pdrop", "attn_pdrop", "resid_pdrop"), settings.dropout),
    )


def llama_config(base: Any, settings: ModelSettings, words: Vocabulary) -> Any:
    return _changed(
        base,
        words,
        num_hidden_layers=settings.decoder_layers or len(settings.layers) or None,
        max_position_embeddings=settings.max_positions,
        attention_dropout=settings.dropout,
    )


def bart_config(base: Any, settings: ModelSettings, words: Vocabulary) -> Any:
    """Without a `base`, a small model."""
    if base is None:
        width = settings.width or 256
        base = BartConfig(
            d_model=width,
            encoder_layers=3,
            decoder_layers=3,
            encoder_attention_heads=4,
            decoder_attention_heads=4,
            encoder_ffn_dim=4 * width,
            decoder_ffn_dim=4 * width,
            max_position_embeddings=PAPER_POSITIONS,
            init_std=_initial_deviation(width),
            forced_eos_token_id=None,
        )
    config = _changed(
        base,
        words,
        d_model=settings.width,
        encoder_layers=settings.encoder_layers or len(settings.layers) or None,
        decoder_layers=settings.decoder_layers or len(settings.layers) or None,
        encoder_attention_heads=settings.heads,
        decoder_attention_heads=settings.heads,
        encoder_ffn_dim=settings.feed_forward,
        decoder_ffn_dim=settings.feed_forward,
        max_position_embeddings=settings.max_positions,
        dropout=settings.dropout,
        bos_token_id=words.start if words.opening is None else words.opening,
        eos_token_id=words.end,
        decoder_start_token_id=words.start,
        # A checkpoint may also drop attention weights and activations.
        attention_dropout=settings.dropout if base.attention_dropout else None,
        activation_dropout=settings.dropout if base.activation_dropout else None,
    )
    config.pad_token_id = None
    return config


def _initial_deviation(width: int) -> float:
    # The usual 0.02 suits wide models. A narrow one that starts so small learns far more slowly.
    return 0.02 if width >= 768 else 0.8 / width**0.5


def _changed(base: Any, words: Vocabulary, **values: Any) -> Any:
    config = copy.deepcopy(base)
    config.vocab_size = len(words)
    config.architectures = None
    config.dtype = None
    for key, value in values.items():
        if value is not None:
            setattr(config, key, value)
    width, heads = config.hidden_size, config.num_attention_heads
    if width % heads:
        hint = "Change `model.width` or `model.heads`."
        raise InputError(f"a width of {width} cannot be split into {heads} heads", hint=hint)
    return config
