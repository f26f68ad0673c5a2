"""Turns lists and frames into requests, and lays the answers out in the same shape."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple

from ._program import Answer, Request
from ._results import as_explanation

if TYPE_CHECKING:
    from pandas import DataFrame
    from typing_extensions import TypeIs

Row = Sequence[str | None]
"""(subject, value) or (subject, value, text)."""


class Batch(NamedTuple):
    """Requests, and for each the input rows that it came from: one for each value, or one for them all."""

    requests: list[Request]
    rows: list[list[int]]
    labels: Sequence[Hashable]


class Cell(NamedTuple):
    """The answer for one value, with the numbers of its input row and its request."""

    row: int
    request: int
    subject: str
    answer: Answer


def is_frame(rows: object) -> TypeIs[DataFrame]:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(rows, pandas.DataFrame)


def text_or_none(name: str, value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"{name} must be a str, not {type(value).__name__}")


def value_list(values: Iterable[str] | None, name: str = "values") -> list[str] | None:
    if isinstance(values, str):
        raise TypeError(f"{name} must be a list of str, not the str {values[:50]!r}")
    return None if values is None else [text_or_none("a value", value) or "" for value in values]


def of_one(subject: str | None, relation: str | None, text: str | None, values: Iterable[str] | None) -> Batch:
    key = text_or_none("subject", subject), text_or_none("relation", relation), text_or_none("text", text)
    return _one_each([Request(*key, value_list(values))], ())


def of_list(given: Iterable[str | Row], relation: str | None) -> Batch:
    rows = list(given)
    if subjects := [row for row in rows if isinstance(row, str)]:
        if len(subjects) < len(rows):
            raise TypeError("a list holds either subjects or rows, not both")
        return _one_each([Request(subject, relation, None, None) for subject in subjects], range(len(rows)))
    keys, values = [], []
    for row in rows:
        if isinstance(row, Mapping) or len(row) not in (2, 3):
            raise TypeError(f"a row is (subject, value) or (subject, value, text), not {row!r:.50}")
        keys.append((text_or_none("subject", row[0]), relation, text_or_none("text", row[2]) if len(row) > 2 else None))
        values.append(text_or_none("a value", row[1]))
    return _grouped(keys, values, range(len(rows)))


def of_frame(frame: DataFrame, relation: str | None) -> Batch:
    if ("value" in frame) == ("values" in frame) or ("subject" not in frame and "text" not in frame):
        raise ValueError(f"a frame needs a column subject or text, and either value or values; it has {list(frame.columns)}")

    def column(name: str, default: str | None = None) -> Iterable[str | None]:
        if name not in frame:
            return repeat(default, len(frame))
        return (default if gap else str(cell) for cell, gap in zip(frame[name].tolist(), frame[name].isna().tolist(), strict=True))

    if relation is not None and any(other != relation for other in column("relation", relation)):
        raise ValueError(f"the relation is given as {relation!r}, but the frame's column relation names another")
    keys = zip(column("subject"), column("relation", relation), column("text"), strict=True)
    if "value" in frame:
        return _grouped(keys, column("value"), frame.index.tolist())
    lists = zip(keys, frame["values"].tolist(), frame["values"].isna().tolist(), strict=True)
    return _one_each([Request(*key, None if gap else value_list(values)) for key, values, gap in lists], frame.index.tolist())


def _one_each(requests: list[Request], labels: Sequence[Hashable]) -> Batch:
    return Batch(requests, [[row] for row in range(len(requests))], labels)


_Key = tuple[str | None, str | None, str | None]


def _grouped(keys: Iterable[_Key], values: Iterable[str | None], labels: Sequence[Hashable]) -> Batch:
    """A subject's values are scored against each other, so its rows go in one request."""
    rows: dict[_Key, list[int]] = {}
    for row, key in enumerate(keys):
        rows.setdefault(key, []).append(row)
    names = [value or "" for value in values]
    return Batch([Request(*key, [names[row] for row in own]) for key, own in rows.items()], list(rows.values()), labels)


def cells(batch: Batch, answers: Iterable[Answer]) -> list[Cell]:
    """Puts the answers in the order of the input."""
    found = [
        Cell(row, request, answer["subject"], one)
        for request, (rows, answer) in enumerate(zip(batch.rows, answers, strict=True))
        for row, one in zip(rows if len(rows) > 1 else repeat(rows[0]), answer["scores"], strict=False)
    ]
    found.sort(key=lambda cell: cell.row)
    return found


def to_frame(frame: DataFrame, found: Sequence[Cell], explain: bool) -> DataFrame:
    result = frame.iloc[[cell.row for cell in found]].copy()
    kinds = {"score": "int64", "raw": "float64", "main": "float64"}
    if "values" in frame:
        del result["values"]
        result["value"] = [cell.answer["value"] for cell in found]
    for name in kinds:
        result[name] = [cell.answer[name] for cell in found]
    if explain:
        result["explanation"] = [as_explanation(cell.subject, cell.answer) for cell in found]  # type: ignore[assignment]
    return result.astype(kinds)
