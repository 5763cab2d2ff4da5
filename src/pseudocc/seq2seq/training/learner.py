"""One optimisation step, on one process or many."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers.optimization import Adafactor

from pseudocc.seq2seq.model import Model
from pseudocc.seq2seq.networks.adapters import IN_A_LAYER
from pseudocc.seq2seq.settings import TrainSettings
from pseudocc.seq2seq.training.examples import IGNORED, Batch
from pseudocc.seq2seq.training.muon import Muon
from pseudocc.seq2seq.weights import assign_weights, distinct_weights


def summed_loss(logits: Tensor, labels: Tensor, smoothing: float = 0.0) -> Tensor:
    return cross_entropy(
        logits.flatten(0, -2).float(),
        labels.flatten(),
        ignore_index=IGNORED,
        reduction="sum",
        label_smoothing=smoothing,
    )


class Learner:
    """A network with its optimizer, its loss scale and the moving average of its weights."""

    def __init__(self, model: Model, settings: TrainSettings, accelerator: Any) -> None:
        self._settings, self._accelerator = settings, accelerator
        self.device = accelerator.device
        self.dtype = _precision(settings.precision, self.device)
        self.network = model.network.to(self.device)
        for parameter in self.network.parameters():
            if not parameter.requires_grad:  # Or autocast would convert it in every step.
                parameter.data = parameter.data.to(self.dtype)
        if self.device.type == "cpu" and accelerator.num_processes == 1:
            _look_up_sparsely(self.network)
        self._parallel = accelerator.prepare_model(self.network)
        named = {n: p for n, p in self.network.model.named_parameters() if p.requires_grad}
        self._parameters = list(named.values())
        self._warm = [named[name] for name in model.warm if name in named]
        self._optimizer = _optimizer(named, settings)
        self._scaler = torch.amp.GradScaler(self.device.type, enabled=self.dtype == torch.float16)
        self._average = [p.detach().clone() for p in self._parameters] if settings.ema else []

    def autocast(self) -> Any:
        return torch.autocast(self.device.type, self.dtype, enabled=self.dtype != torch.float32)

    def learn(self, parts: Sequence[Batch], tokens: float, rate: float, step: int) -> Tensor:
        """Take step number `step` on this process's parts of a batch. Returns their summed loss."""
        total = torch.zeros((), device=self.device)
        for part in parts:
            batch = part.to(self.device)
            wait = self._accelerator.no_sync(self._parallel)
            with contextlib.nullcontext() if part is parts[-1] else wait:
                # Packing would make the host wait for a GPU in every layer.
                wanted = batch.labels != IGNORED if self.device.type == "cpu" else None
                with self.autocast():
                    logits = self._parallel(batch.source, batch.mask, batch.previous, wanted)
                labels = batch.labels if wanted is None else batch.labels[wanted]
                loss = summed_loss(logits, labels, self._settings.label_smoothing)
                # The processes' gradients are averaged, but their losses should add up.
                self._scaler.scale(loss * (self._accelerator.num_processes / tokens)).backward()
            total += loss.detach()
        if step <= self._settings.freeze_warm_steps:
            for parameter in self._warm:
                parameter.grad = None
        self._update(rate, step)
        return total

    def _update(self, rate: float, step: int) -> None:
        for group in self._optimizer.param_groups:
            group["lr"] = rate
        self._scaler.unscale_(self._optimizer)
        if self._settings.clip:
            torch.nn.utils.clip_grad_norm_(self._parameters, self._settings.clip)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        if self._average:
            # A short memory at first, so that the random start is soon forgotten.
            decay = min(self._settings.ema, step / (step + 9))
            with torch.no_grad():
                torch.optim.swa_utils.get_ema_multi_avg_fn(decay)(
                    self._average, self._parameters, step
                )

    @contextlib.contextmanager
    def evaluating(self) -> Iterator[None]:
        """Inside, the network has no dropout and holds the averaged weights, if there are any."""
        self._swap_average()
        self.network.eval()
        try:
            yield
        finally:
            self.network.train()
            self._swap_average()

    @torch.no_grad()
    def _swap_average(self) -> None:
        for average, parameter in zip(self._average, self._parameters, strict=False):
            held = parameter.clone()
            parameter.copy_(average)
            average.copy_(held)

    def state(self) -> dict[str, Tensor]:
        """All that the next step depends on."""
        state = {f"weight/{n}": t for n, t in distinct_weights(self.network.model).items()}
        state |= {f"average/{index}": tensor for index, tensor in enumerate(self._average)}
        for index, slots in self._optimizer.state_dict()["state"].items():
            state |= {f"optimizer/{index}/{k}": torch.as_tensor(v) for k, v in slots.items()}
        for key, value in self._scaler.state_dict().items():
            state[f"scaler/{key}"] = torch.tensor(value)
        return state

    def restore(self, state: Mapping[str, Tensor], origin: Path) -> None:
        def section(name: str) -> dict[str, Tensor]:
            return {k.partition("/")[2]: v for k, v in state.items() if k.startswith(f"{name}/")}

        assign_weights(self.network.model, section("weight"), origin)
        for index, tensor in section("average").items():
            self._average[int(index)].copy_(tensor)
        slots: dict[int, dict[str, Any]] = {}
        for key, tensor in section("optimizer").items():
            index, slot = key.split("/")
            # Adafactor counts its steps in a plain integer.
            value = tensor.clone() if tensor.is_floating_point() else tensor.item()
            slots.setdefault(int(index), {})[slot] = value
        self._optimizer.load_state_dict({**self._optimizer.state_dict(), "state": slots})
        if scaler := section("scaler"):
            self._scaler.load_state_dict({key: value.item() for key, value in scaler.items()})


def _look_up_sparsely(network: nn.Module) -> None:
    """Embeddings that the output layer shares then add only a few rows to its gradient."""
    matrices = {id(each.weight) for each in network.modules() if isinstance(each, nn.Linear)}
    for each in network.modules():
        if isinstance(each, nn.Embedding) and id(each.weight) in matrices:
            each.sparse = True


def _optimizer(named: Mapping[str, Tensor], settings: TrainSettings) -> Any:
    parameters = named.values()
    groups: list[dict[str, Any]] = [
        {"params": [p for p in parameters if p.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
    ]
    if settings.optimizer == "muon":
        inner = {id(p) for name, p in named.items() if IN_A_LAYER.search(name)}
        matrices = groups[0]["params"]
        groups.append({**groups[0], "params": [p for p in matrices if id(p) in inner]})
        groups[0]["params"] = [p for p in matrices if id(p) not in inner]
        groups[-1]["orthogonal"] = True
        return Muon(groups, betas=settings.betas, foreach=True)
    if settings.optimizer == "adafactor":
        return Adafactor(groups, lr=0.0, relative_step=False, scale_parameter=False)
    return torch.optim.AdamW(groups, betas=settings.betas, fused=True)


def _precision(choice: str, device: torch.device) -> torch.dtype:
    if choice != "auto":
        return getattr(torch, choice)
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    # Without these instructions, a processor is many times slower in bfloat16 than in float32.
    native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
