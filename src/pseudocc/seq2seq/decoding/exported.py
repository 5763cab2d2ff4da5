"""Decoding an exported model with CTranslate2."""

from pathlib import Path

import ctranslate2

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.decoding.generator import Found, Generator, length_divisor
from pseudocc.seq2seq.manifest import read_manifest
from pseudocc.seq2seq.sequences import Sequences
from pseudocc.seq2seq.vocabulary import read_vocabularies


class ExportedGenerator(Generator):
    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        super().__init__(manifest, *read_vocabularies(folder, manifest))
        try:
            self._translator = ctranslate2.Translator(str(folder))
        except (RuntimeError, ValueError) as error:
            raise InputError(f"cannot load the model: {error}", file=str(folder)) from error

    def _search(self, sources: Sequences, beam: int, count: int, alpha: float) -> list[Found]:
        tokenizer = self.target.tokenizer
        ids, mask = sources.framed(self.source.opening, self.source.end)
        rows = (row[real].tolist() for row, real in zip(ids, mask, strict=True))
        beam = min(beam, len(self.target) // 2)  # It draws two tokens for each beam.
        forced = [self.target.markers.opening] if self.manifest.opens_targets else []
        results = self._translator.translate_batch(
            [list(map(tokenizer.id_to_token, row)) for row in rows],
            target_prefix=[forced] * len(sources) if forced else None,
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,  # Its penalty is not ours, and would change the scores.
            min_decoding_length=0,
            max_decoding_length=self.manifest.max_target + len(forced),
            max_input_length=0,
            suppress_sequences=[[tokenizer.id_to_token(id_)] for id_ in self.target.unwritten],
            return_scores=True,
        )
        found = []
        for result in results:
            written = (tokens[len(forced) :] for tokens in result.hypotheses)
            outputs = [list(map(self.target.id_of, tokens)) for tokens in written]
            scored = list(zip(outputs, result.scores, strict=True))
            scored.sort(key=lambda item: -item[1] / length_divisor(len(item[0]) + 1, alpha))
            found.append(scored[:count])
        return found
