"""The reader, as the workbench uses it: never while the user types, and downloaded in view."""

import io
import time
from pathlib import Path
from typing import Any

from pseudocc import free_english
from pseudocc.diagnostics import InputError
from pseudocc.drafts import Draft
from pseudocc.options import READER_OFF, Options
from pseudocc.web.channel import Channel, Document

_SECONDS_BETWEEN_NEWS = 0.25


def is_wanted(text: str, style: str | None, draft: Draft | None) -> bool:
    """Whether a full translation would ask it. There is no draft of a text that was refused."""
    if Options().reader_folder == READER_OFF:
        return False
    doubts = draft.doubts if draft else None
    return bool(doubts or not draft) and free_english.is_for_reader(text, style, Options(), doubts)


def is_downloaded() -> bool:
    from pseudocc.reader import checkpoint, opening

    is_prepared = any(opening.cache_folder().glob("*/*.onnx"))
    return is_prepared or checkpoint.stored_weights(_checkpoint()) is not None


def fetch(_: Document, channel: Channel) -> Document:
    """Downloads the reader and prepares it, with news of the bytes that are `done` of a `total`."""
    from pseudocc.reader import checkpoint, opening

    if Options().reader_folder == READER_OFF:
        raise InputError("the reader is off", hint="Start `pseudocc serve` without `--reader off`.")
    try:
        if not is_downloaded():
            _download(_checkpoint(), channel)
        channel.tell({"progress": "preparing"})
        opening.graph_of(_folder(), lambda _: None)
    except checkpoint.UnavailableError as error:
        hint = "Try again when there is a network, or word the lines more plainly."
        raise InputError(f"free English cannot be read: {error}", hint=hint) from error
    return {"status": "ready"}


def _folder() -> Path:
    from pseudocc.reader import opening

    return Path(Options().reader_folder or opening.BUILT_IN).resolve()


def _checkpoint() -> str:
    from pseudocc.reader import opening

    return opening.adapter_of(_folder()).base


def _download(name: str, channel: Channel) -> None:
    import huggingface_hub as hub
    from tqdm import tqdm

    from pseudocc.reader.checkpoint import WEIGHTS, UnavailableError, revision_of

    most_done, told_at = 0, 0.0

    class Bar(tqdm):
        """The hub may keep two: for the bytes that arrive, and for those that are written."""

        def __init__(self, **settings: Any) -> None:
            settings.pop("name", None)  # Older hubs give it, and tqdm refuses it.
            super().__init__(**settings | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            nonlocal most_done, told_at
            super().update(n)
            most_done = max(most_done, min(self.n, total))
            if time.monotonic() - told_at > _SECONDS_BETWEEN_NEWS:
                told_at = time.monotonic()
                channel.tell({"progress": "downloading", "done": most_done, "total": total})

    revision = revision_of(name)
    try:
        # Unlike the download, this gives up at once where there is no network.
        total = hub.get_hf_file_metadata(hub.hf_hub_url(name, WEIGHTS, revision=revision)).size or 0
        channel.tell({"progress": "downloading", "done": 0, "total": total})
        hub.hf_hub_download(name, WEIGHTS, revision=revision, tqdm_class=Bar)
    except Exception as error:  # The hub and its HTTP client share no base.
        raise UnavailableError(f"{name} could not be downloaded") from error
