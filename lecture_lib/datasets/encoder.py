"""A pretrained contextual encoder, for BERTScore and MoverScore."""

import json
import os
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib import nn
from lecture_lib._checks import Array, Ints, brief
from lecture_lib._storage import PathLike, Record, as_path
from lecture_lib.datasets._published_weights import read_weights
from lecture_lib.datasets.download.cache import cache_folder, files_of, load, read
from lecture_lib.datasets.download.sources import DataUnavailableError, sources

BERT_WINDOW = 512
Encoded = tuple[tuple[str, ...], NDArray[np.float32]]

_NAMES = {
    "embeddings.word_embeddings.weight": "E",
    "embeddings.position_embeddings.weight": "P",
    "embeddings.LayerNorm.": "norm.",
    "encoder.layer.": "blocks.",
    "attention.self.": "attention.",
    "attention.output.dense.": "attention.output.",
    "attention.output.LayerNorm.": "norm_1.",
    "intermediate.dense.": "widen.",
    "output.dense.": "narrow.",
    "output.LayerNorm.": "norm_2.",
}


class Encoder:
    """Call it on a text to get the tokens, markers included, and the last layer's vector for each.

    ``window`` is the most tokens that it can read; a longer text is refused, never cut. The
    latest 128 texts are remembered, so scoring many pairs of a few texts encodes each once.
    ``model`` is an ``nn.Transformer``, or an ONNX file or its bytes, which need ONNX Runtime.
    """

    def __init__(
        self, model: nn.Transformer | bytes | Path, tokenizer: bytes, *, window: int = BERT_WINDOW
    ) -> None:
        self.window = window
        self._tokenizer = _whole_text_tokenizer(tokenizer)
        self._model: Any = model
        if not isinstance(model, nn.Transformer):
            # With no ONNX Runtime, only the cells that encode something should fail.
            self._model = _quiet_session(model) if find_spec("onnxruntime") else None
        self._remembered = lru_cache(maxsize=128)(self._encode)

    def __call__(self, text: str) -> Encoded:
        if not isinstance(text, str):
            raise TypeError(f"The encoder takes one string, but got {brief(text)}.")
        return self._remembered(text)

    def __repr__(self) -> str:
        return f"Encoder(window={self.window})"

    def _encode(self, text: str) -> Encoded:
        # The tokeniser takes only valid Unicode, so half a surrogate pair becomes "?".
        pieces = self._tokenizer.encode(text.strip().encode(errors="replace").decode())
        if len(pieces.ids) > self.window:
            raise ValueError(
                f"The text {brief(text)} has {len(pieces.ids):,} tokens, and the encoder reads at "
                f"most {self.window:,}. Score it a sentence or a paragraph at a time."
            )
        ids = np.array([pieces.ids], dtype=np.int64)
        if isinstance(self._model, nn.Transformer):
            with nn.no_gradient():
                vectors = self._model(ids).value[0]
        else:
            vectors = _run_session(self._model, ids)
        vectors.setflags(write=False)  # every later caller gets this same array
        return tuple(map(self._tokenizer.id_to_token, pieces.ids)), vectors


def encoder(folder: PathLike | None = None) -> Encoder:
    """all-MiniLM-L6-v2, a small English encoder run in NumPy, or the ONNX one in ``folder``.

    The folder holds ``tokenizer.json`` and ``model.onnx`` or ``onnx/model.onnx``. The window is
    read from its ``config.json`` and ``tokenizer_config.json``, and is 512 tokens without them.
    """
    if folder is None:
        return _course_encoder(cache_folder())
    model, tokenizer = _files(as_path(folder))
    return Encoder(model, tokenizer.read_bytes(), window=_window(tokenizer.parent))


def parse(folder: Path) -> Record:
    """The record to cache: MiniLM's weights as ``nn.Transformer`` names them, and its tokeniser."""
    weights = read_weights(folder, _NAMES)
    weights["P"] += weights["embeddings.token_type_embeddings.weights"][0]  # one text, not a pair
    return {
        name: array.T.copy() if name.endswith(".weights") else array  # theirs act on columns
        for name, array in weights.items()
        if not name.startswith(("embeddings.", "pooler."))
    } | {"tokenizer": np.fromfile(folder / "tokenizer.json", dtype=np.uint8)}


@cache
def _course_encoder(_cache_folder: Path) -> Encoder:
    try:
        record = load("encoder")
    except DataUnavailableError:
        source = sources()["encoder"]
        older = files_of(source)[-1]
        if find_spec("onnxruntime") or not older.is_file():
            raise
        record = read(source, older)  # so that only a cell that encodes fails, and says why
    tokenizer = record["tokenizer"].tobytes()
    if "model" in record:  # format 1 holds an ONNX file
        return Encoder(record["model"].tobytes(), tokenizer)
    form = {"activation": nn.gelu, "causal": False, "norm_first": False, "epsilon": 1e-12}
    return Encoder(nn.Transformer.from_weights(record, heads=12, **form), tokenizer)


def _files(folder: Path) -> tuple[Path, Path]:
    models = [
        path for path in (folder / "onnx/model.onnx", folder / "model.onnx") if path.is_file()
    ]
    if not models or not (folder / "tokenizer.json").is_file():
        raise FileNotFoundError(
            f"{folder} must be a folder that holds tokenizer.json, and model.onnx or "
            "onnx/model.onnx. Download a model's ONNX export into one, and name that."
        )
    return models[0], folder / "tokenizer.json"


def _window(folder: Path) -> int:
    keys = {"config.json": "max_position_embeddings", "tokenizer_config.json": "model_max_length"}
    limits = []
    for name, key in keys.items():
        if (folder / name).is_file():
            try:
                limits.append(json.loads((folder / name).read_bytes()).get(key))
            except (ValueError, AttributeError) as error:
                raise ValueError(f"{folder / name} is damaged. Download it again.") from error
    # Tokenisers say "no limit known" with an enormous number.
    return min((n for n in limits if isinstance(n, int) and n < 10**9), default=BERT_WINDOW)


def _whole_text_tokenizer(description: bytes) -> Any:
    from tokenizers import Tokenizer

    try:
        # Published tokenisers often cut at 128 tokens, and pad to as many, without a word.
        settings = json.loads(description) | {"truncation": None, "padding": None}
        tokenizer = Tokenizer.from_str(json.dumps(settings))
    except Exception as error:  # tokenizers raises plain Exception
        raise ValueError("tokenizer.json is damaged. Download it again.") from error
    # From version 1.0 of tokenizers, only a compiled tokeniser can encode.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _quiet_session(model: bytes | Path) -> Any:
    # ONNX Runtime's official builds send usage data unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # fatal only: errors arrive as exceptions
    # Left to itself it pins a spinning thread to every core, and complains inside containers.
    options.intra_op_num_threads = 1
    try:
        source = model if isinstance(model, bytes) else str(model)
        return onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise ValueError(
            f"model.onnx is damaged, or is not an ONNX model. Download it again. ({error})"
        ) from error


def _run_session(session: Any, ids: Ints) -> Array:
    if session is None:
        raise ValueError(
            "An ONNX encoder needs ONNX Runtime: run `pip install onnxruntime`, and restart the "
            "kernel. The course's own needs none, once `lecture data fetch encoder` has run."
        )
    offered = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    inputs = {wanted.name: offered.get(wanted.name) for wanted in session.get_inputs()}
    try:
        vectors: Array = session.run(None, inputs)[0][0]
    except Exception as error:  # ONNX Runtime's errors share no narrower class
        raise ValueError(
            f"The model could not read a text of {ids.size} tokens. Check that it is a text "
            f"encoder, and that tokenizer.json and config.json are its own. ({error})"
        ) from error
    if vectors.ndim != 2 or len(vectors) != ids.size:
        raise ValueError(
            "The model does not give one vector for each token. Export it for feature "
            "extraction, with no pooling or classifier on top."
        )
    return vectors
