"""BERT as a masked language model, for pre-training."""

from typing import Any

from torch import Tensor
from transformers import BertForMaskedLM

from pseudocc.seq2seq.networks.base import Network
from pseudocc.seq2seq.networks.packing import Layout


class MaskedNetwork(Network):
    """Predicts the source's own tokens. It has no decoder."""

    def __init__(self, config: Any) -> None:
        model = BertForMaskedLM(config)
        tie_bert_output(model)
        super().__init__(model, config.hidden_size, config.max_position_embeddings)

    def forward(
        self, source: Tensor, mask: Tensor, previous: Tensor, wanted: Tensor | None = None
    ) -> Tensor:
        text = Layout(mask, is_packed=wanted is not None)
        hidden = self.model.bert(**text.encoder_inputs(source)).last_hidden_state
        return self.model.cls(hidden if wanted is None else hidden[text.arrange(wanted)])


def tie_bert_output(model: Any) -> None:
    head = model.cls.predictions
    head.decoder.weight = model.bert.embeddings.word_embeddings.weight
    head.decoder.bias = head.bias
