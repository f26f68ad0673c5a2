"""The labelled sets of the shared folder, and the two measures of the suite."""

import itertools
import json
import zlib
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import zstandard


class LabelledSet(NamedTuple):
    name: str
    relation: str
    kb: Path
    articles: Path
    texts: dict[str, str]
    # Subjects that have an article and unequal labels, in the suite's order, which is as good as random.
    labels: dict[str, dict[str, float]]


def read_set(name: str, kb: Path, labels_file: Path) -> LabelledSet:
    articles = kb.parent / "articles.jsonl.zst"
    labels: dict[str, dict[str, float]] = defaultdict(dict)
    with labels_file.open(encoding="utf-8") as rows:
        for subject, value, label in sorted(row.split("\t") for row in rows):
            labels[subject][value] = float(label)
    with zstandard.open(articles, "rt", encoding="utf-8") as lines:
        texts = {a["title"]: a["text"] for a in map(json.loads, lines) if a["title"] in labels}
    usable = [subject for subject, text in texts.items() if text and len(set(labels[subject].values())) > 1]
    usable.sort(key=lambda subject: zlib.crc32(subject.encode() + b"x"))
    return LabelledSet(name, kb.name.split(".")[0], kb, articles, texts, {s: labels[s] for s in usable})


def suite(shared: Path) -> list[LabelledSet]:
    files = sorted(shared.glob("suite/*/labels.tsv"))
    return [read_set(file.parent.name, next(file.parent.glob("*.kb.zst")), file) for file in files]


def cup(shared: Path) -> list[LabelledSet]:
    return [read_set(f"cup-{file.stem}", file.with_suffix(".kb"), file) for file in sorted(shared.glob("cup/*.train"))]


def pairs(labels: list[float], scores: list[float]) -> float:
    ordered = [(a, b) for (x, a), (y, b) in itertools.permutations(zip(labels, scores, strict=True), 2) if x > y]
    return mean((a > b) + (a == b) / 2 for a, b in ordered)


def top(labels: list[float], scores: list[float]) -> float:
    return mean(float(label == max(labels)) for label, score in zip(labels, scores, strict=True) if score == max(scores))
