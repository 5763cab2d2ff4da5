"""Text to token ids and back."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, repeat
from pathlib import Path

import numpy as np
from tokenizers import AddedToken, Tokenizer, models

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.manifest import Manifest, Markers
from pseudocc.seq2seq.sequences import Sequences

SOURCE_FILE = "tokenizer.json"
TARGET_FILE = "target_tokenizer.json"
_CHUNK = 500  # Texts tokenised at once: few enough for their tokens to stay in the cache.


class Vocabulary:
    """A tokenizer and the ids of its markers. If it was just trimmed, `origins` has the old ids."""

    def __init__(
        self, tokenizer: Tokenizer, markers: Markers, origins: Sequence[int] | None = None
    ) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # `[SEP]` in a user's text is only text.
        self.tokenizer = tokenizer
        self.markers = markers
        self.origins = origins
        self.start = self.id_of(markers.start)
        self.end = self.id_of(markers.end)
        self.unknown = self.id_of(markers.unknown)
        self.opening = self.id_of(markers.opening) if markers.opening else None

    def id_of(self, token: str) -> int:
        found = self.tokenizer.token_to_id(token)
        if found is None:
            raise InputError(f"the vocabulary lacks the token {token!r}")
        return found

    def __len__(self) -> int:
        return self.tokenizer.get_vocab_size()

    def add(self, tokens: Sequence[str]) -> None:
        """Keep these tokens whole from now on."""
        self.tokenizer.add_tokens([AddedToken(token, normalized=False) for token in tokens])

    def room(self, limit: int) -> int:
        """How many tokens of text fit into a source of `limit` tokens."""
        return limit - 1 - (self.opening is not None)

    def encode(self, texts: Sequence[str]) -> Sequences:
        """The ids of each text, without markers."""
        tokenizer = self.tokenizer
        plain = tokenizer.normalizer is None and not tokenizer.get_added_tokens_decoder()
        words = plain and isinstance(tokenizer.model, models.WordLevel)
        encode = self._encode_words if words else self._encode_pieces
        return Sequences.joined(encode(texts[i : i + _CHUNK]) for i in range(0, len(texts), _CHUNK))

    def decode(self, ids: Sequence[int]) -> str:
        return self.tokenizer.decode(list(ids), skip_special_tokens=False).strip()

    def round_trip(self, texts: Sequence[str]) -> list[str]:
        """The texts as a model with this vocabulary would write them."""
        return [self.decode(row) for row in self.encode(texts).rows()]

    @cached_property
    def unwritten(self) -> list[int]:
        """The special tokens, other than the end, that no output may hold."""
        added = self.tokenizer.get_added_tokens_decoder()
        special = {id_ for id_, token in added.items() if token.special}
        is_line_end = not self.decode([self.start])
        start = set() if is_line_end else {self.start}
        return sorted((special | start | {self.unknown}) - {self.end})

    def _encode_pieces(self, texts: Sequence[str]) -> Sequences:
        encodings = self.tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        encoded = Sequences.of([encoding.ids for encoding in encodings])
        encoded.tokens[encoded.tokens == self.end] = self.unknown  # A word may spell the marker.
        return encoded

    def _encode_words(self, texts: Sequence[str]) -> Sequences:
        # Several times faster than the library, which also tracks each word's offsets.
        rows = [text.split() for text in texts]
        ids = map(self._words.get, chain.from_iterable(rows), repeat(self.unknown))
        lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        return Sequences.packed(np.fromiter(ids, np.int32, lengths.sum()), lengths)

    @cached_property
    def _words(self) -> dict[str, int]:
        ids = self.tokenizer.get_vocab()
        return {word: id_ for word, id_ in ids.items() if id_ not in (self.start, self.end)}


def read_vocabularies(folder: Path, manifest: Manifest) -> tuple[Vocabulary, Vocabulary]:
    """The source and the target vocabulary of a model folder; often they are one."""
    source = _read(folder / SOURCE_FILE, manifest.source)
    shared = manifest.shared_vocabulary
    return source, source if shared else _read(folder / TARGET_FILE, manifest.target)


def _read(path: Path, markers: Markers) -> Vocabulary:
    try:
        return Vocabulary(Tokenizer.from_file(str(path)), markers)
    except Exception as error:  # The library raises nothing narrower.
        raise InputError(f"cannot read the vocabulary: {error}", file=str(path)) from error
