"""The package's functions and its Model."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, overload

from . import _rows
from ._program import Client, Error, Request, Setting, StrPath, flags, run
from ._results import Explanation, Score, as_explanation, as_score
from ._rows import Batch, Cell, Row

if TYPE_CHECKING:
    from pandas import DataFrame


class Model:
    """A trained or packed model or, without a path, the built-in one.

    The keywords are the flags of the command `score`. Threads may share a model, and it may be forked and pickled.
    Wherever it takes a frame, it returns one: the rows, with score, raw and main added.
    """

    def __init__(
        self,
        path: StrPath | None = None,
        *,
        scorer: str | None = None,
        mapping: str | None = None,
        clip: str | None = None,
        target: str | None = None,
        threads: int | None = None,
    ) -> None:
        self.path = None if path is None else Path(os.path.abspath(path))
        settings = {"scorer": scorer, "mapping": mapping, "clip": clip, "target": target}
        self._client = Client(["--allow-unseen", *flags({"model": self.path, "threads": threads, **settings})])
        if path is not None or any(settings.values()):
            # Any answer, even the refusal of an empty request, shows that the model opens.
            self._client.ask([Request(None, None, None, None)])

    def __repr__(self) -> str:
        return f"Model({str(self.path)!r})" if self.path else "Model()"

    def __enter__(self) -> Model:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the process. A later call starts another."""
        self._client.close()

    def score(self, text: str, values: Iterable[str], *, subject: str | None = None, relation: str | None = None) -> list[Score]:
        """Scores values against a text about their subject, and keeps their order."""
        return [as_score(cell.subject, cell.answer) for cell in self._ask(_rows.of_one(subject, relation, text, values))]

    @overload
    def predict(self, rows: DataFrame, relation: str | None = None) -> DataFrame: ...
    @overload
    def predict(self, rows: Iterable[Row], relation: str | None = None) -> list[Score]: ...
    def predict(self, rows: DataFrame | Iterable[Row], relation: str | None = None) -> DataFrame | list[Score]:
        """Scores rows, and keeps their order.

        A row of a list is (subject, value) or (subject, value, text). A frame has the columns subject, text or both,
        perhaps relation, and either value or values, which holds lists.
        """
        return _scores(rows, self._ask(_batch(rows, relation)))

    @overload
    def rank(self, rows: DataFrame, relation: str | None = None, *, top: int | None = None, min_confidence: float = 0) -> DataFrame: ...
    @overload
    def rank(
        self, rows: str | Iterable[str | Row], relation: str | None = None, *, top: int | None = None, min_confidence: float = 0
    ) -> list[Score]: ...
    def rank(
        self,
        rows: DataFrame | str | Iterable[str | Row],
        relation: str | None = None,
        *,
        top: int | None = None,
        min_confidence: float = 0,
    ) -> DataFrame | list[Score]:
        """Puts each subject's values in order, the highest first. It takes a subject, several, or the rows of predict.

        It keeps the top values of each subject, and of those the ones whose main is at least min_confidence.
        """
        if top is not None and top < 1:
            raise ValueError(f"top must be 1 or more, not {top}")
        if not 0 <= min_confidence <= 1:
            raise ValueError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        places: Counter[int] = Counter()
        kept = []
        for cell in _highest_first(self._ask(_batch(rows, relation))):
            places[cell.request] += 1
            if (top is None or places[cell.request] <= top) and cell.answer["main"] >= min_confidence:
                kept.append(cell)
        return _scores(rows, kept)

    @overload
    def explain(self, rows: DataFrame, relation: str | None = None) -> DataFrame: ...
    @overload
    def explain(self, rows: str | Iterable[str | Row], relation: str | None = None) -> list[Explanation]: ...
    def explain(self, rows: DataFrame | str | Iterable[str | Row], relation: str | None = None) -> DataFrame | list[Explanation]:
        """Is rank with the evidence for each score. A frame gains the column explanation."""
        found = _highest_first(self._ask(_batch(rows, relation), explain=True))
        if _rows.is_frame(rows):
            return _rows.to_frame(rows, found, explain=True)
        return [as_explanation(cell.subject, cell.answer) for cell in found]

    def pack(self, path: StrPath, relations: Iterable[str] | None = None) -> Model:
        """Writes what a trained model has learned to one small file, which scores only texts, and opens that."""
        if self.path is None:
            raise Error("the built-in model is part of the program; pack a trained one")
        run("pack", {"model": self.path, "output": path, "relation": _rows.value_list(relations, "relations")})
        return Model(path)

    def _ask(self, batch: Batch, explain: bool = False) -> list[Cell]:
        answers = self._client.ask(batch.requests, explain)
        for rows, answer in zip(batch.rows, answers, strict=True):
            if "error" in answer:
                raise Error(f"row {batch.labels[rows[0]]!r}: {answer['error']}" if batch.labels else answer["error"])
        if unseen := [answer["subject"] for answer in answers if "unseen" in answer]:
            warnings.warn(f"unknown subjects were scored without text: {len(unseen)}, such as {unseen[0]!r}", stacklevel=3)
        return _rows.cells(batch, answers)


def _batch(rows: DataFrame | str | Iterable[str | Row], relation: str | None) -> Batch:
    relation = _rows.text_or_none("relation", relation)
    if isinstance(rows, str):
        return _rows.of_one(rows, relation, None, None)
    return _rows.of_frame(rows, relation) if _rows.is_frame(rows) else _rows.of_list(rows, relation)


def _highest_first(found: list[Cell]) -> list[Cell]:
    return sorted(found, key=lambda cell: (cell.request, -cell.answer["score"], -cell.answer["raw"]))


def _scores(rows: object, found: list[Cell]) -> DataFrame | list[Score]:
    if _rows.is_frame(rows):
        return _rows.to_frame(rows, found, explain=False)
    return [as_score(cell.subject, cell.answer) for cell in found]


_builtin = Model()


@overload
def score(text: str, values: Iterable[str], *, subject: str | None = None, relation: str | None = None) -> list[Score]: ...
@overload
def score(text: DataFrame, *, relation: str | None = None) -> DataFrame: ...
def score(
    text: str | DataFrame, values: Iterable[str] = (), *, subject: str | None = None, relation: str | None = None
) -> list[Score] | DataFrame:
    """Scores values against a text with the built-in model, and keeps their order. A frame is as for Model.predict."""
    if not _rows.is_frame(text):
        return _builtin.score(text, values, subject=subject, relation=relation)
    if list(values) or subject is not None:
        raise TypeError("a frame has its subjects and values in its columns")
    return _builtin.predict(text, relation)


def train(data: StrPath | None, model: StrPath, **settings: Setting) -> Model:
    """Trains on a data folder or, given None, on the embedded sample. It writes the model's folder, and opens it.

    The settings are the flags of the command `train`, such as folds=10, min_count=2 or with_=["name"].
    """
    run("train", {"data": data, "model": model, **settings})
    return Model(model)
