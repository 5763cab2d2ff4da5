"""Cutting a checkpoint's vocabulary down to what a task uses.

The embeddings and the output layer shrink with it. A word that has lost its token is spelt in
smaller pieces, in sources and targets alike, so a model can still copy what it has never seen.
"""

import json
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.settings import VocabularySettings
from pseudocc.seq2seq.vocabulary import Vocabulary

_LATIN = {chr(code) for code in range(0x180)}  # Byte-level BPE spells its bytes with these too.


def trimmed(words: Vocabulary, texts: Sequence[str], settings: VocabularySettings) -> Vocabulary:
    """The commonest tokens of the texts, with the markers and what is needed to spell the rest."""
    stored = json.loads(words.tokenizer.to_str())
    model = stored["model"]
    if model["type"] not in ("BPE", "WordPiece"):
        message = (
            f"`vocabulary.trim` needs BPE or WordPiece, but the checkpoint has {model['type']}"
        )
        raise InputError(message)
    # A text's first word is another token where it follows a prefix.
    spellings = (words.encode([space + text for text in texts]) for space in ("", " "))
    counts = np.maximum(*(np.bincount(each.tokens, minlength=len(words)) for each in spellings))
    used = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    common = [id_ for id_ in used[: settings.size] if counts[id_] >= settings.min_count]
    pieces = {id_: piece for piece, id_ in words.tokenizer.get_vocab().items()}
    kept = {*(pieces[id_] for id_ in common), *filter(None, astuple(words.markers))}
    kept |= {token["content"] for token in stored["added_tokens"]}
    letters = _LATIN.union(*(pieces[id_] for id_ in used))
    inner = model.get("continuing_subword_prefix") or ""
    kept |= {piece for piece in model["vocab"] if piece.removeprefix(inner) in letters}
    if model["type"] == "BPE":
        _keep_merges(model, kept)

    origins = sorted(map(words.id_of, kept))
    ids = {old: new for new, old in enumerate(origins)}
    model["vocab"] = {piece: ids[old] for piece, old in model["vocab"].items() if old in ids}
    for token in stored["added_tokens"]:
        token["id"] = ids[token["id"]]
    stored["post_processor"] = None  # It holds old ids, and the trainer adds the markers itself.
    return Vocabulary(Tokenizer.from_str(json.dumps(stored)), words.markers, origins)


def _keep_merges(model: dict[str, Any], kept: set[str]) -> None:
    """Add to `kept` the pieces that its tokens are made from, and drop all other merges."""
    for left, right in sorted(model["merges"], key=lambda pair: -len(pair[0] + pair[1])):
        if left + right in kept:
            kept |= {left, right}
    model["merges"] = [(left, right) for left, right in model["merges"] if left + right in kept]
