"""Measures triplescore, without judgments, beside pre-trained readers on the same subjects, and prints Markdown.

Everything runs on one thread, and is timed in processor seconds. Loading a peer's model is not timed.
"""

import argparse
import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import mean, variance
from typing import NamedTuple

import torch
from peers import PEERS, Peer, Question, Reader
from sets import LabelledSet, cup, pairs, suite, top

# The readers take a few hundred tokens at most, and their time grows with the text.
LEAD_CHARACTERS = 600
# A relation's name, where it is no noun that a prompt could use.
NOUNS = {"starring": "actor"}
# Our timed runs repeat the sample, so that starting the program counts as little as loading a peer does.
REPEATS = 20
# The labels of these sets may not train the weights that triplescore ships.
UNSEEN = {"film-main-genre", "film-genre-ratings", "film-tag-ratings", "lastfm-genre"}


class Run(NamedTuple):
    scores: list[list[float]]
    seconds_each: float


Runs = dict[str, Run]  # by the set's name


def questions(labelled: LabelledSet, count: int) -> list[Question]:
    return [
        Question(subject, labelled.relation, labelled.texts[subject][:LEAD_CHARACTERS], list(values))
        for subject, values in list(labelled.labels.items())[:count]
    ]


@cache
def loaded(peer: Peer) -> Reader:
    return peer.load(peer.model)


def run_peer(peer: Peer, saved: Path, labelled: LabelledSet, count: int) -> Run:
    file = saved / peer.model / f"{labelled.name}-{count}.json"
    if not file.exists():
        read = loaded(peer)
        asked = [q._replace(relation=NOUNS.get(q.relation, q.relation)) for q in questions(labelled, count)]
        start = time.process_time()
        run = Run(read(asked), (time.process_time() - start) / len(asked))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(run))
    return Run(*json.loads(file.read_text()))


def call(*command: str | Path, stdin: str = "") -> tuple[list[str], float]:
    """The lines that a program prints, and its processor seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"GOMAXPROCS": "1"}
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout.split("\n")[:-1], after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run_score(binary: Path, labelled: LabelledSet, count: int) -> Run:
    asked = questions(labelled, count)
    requests = "".join(json.dumps(q._asdict()) + "\n" for q in asked)
    answers, seconds = call(binary, "score", "-i", "-", stdin=requests * REPEATS)
    scores = [[value["raw"] for value in json.loads(answer)["scores"]] for answer in answers[: len(asked)]]
    return Run(scores, seconds / len(answers))


def run_trained(binary: Path, labelled: LabelledSet, count: int) -> Run:
    """Trains on the set's .kb and articles. The time is that of training and then predicting the whole .kb."""
    with tempfile.TemporaryDirectory() as scratch:
        data, model = Path(scratch, "data"), Path(scratch, "model")
        data.mkdir()
        for file in labelled.kb, labelled.articles:
            (data / file.name).symlink_to(file.resolve())
        _, training = call(binary, "train", "--data", data, "--model", model, "--quiet")
        predict = partial(call, binary, "predict", "--model", model, "--relation", labelled.relation, "--details", "--quiet")
        rows, predicting = predict("-i", labelled.kb)
        asked = questions(labelled, count)
        answers, _ = predict("-i", "-", stdin="".join(f"{q.subject}\t{v}\n" for q in asked for v in q.values))
    raw = (float(answer.split("\t")[3]) for answer in answers)
    subjects = len({row.split("\t")[0] for row in rows})
    print(f"{labelled.name}: {subjects} subjects, train {training:.1f} s, predict {predicting:.2f} s", file=sys.stderr)
    return Run([[next(raw) for _ in q.values] for q in asked], (training + predicting) / subjects)


def by_subject(measure: Callable[[list[float], list[float]], float], s: LabelledSet, run: Run, count: int) -> list[float]:
    labels = (list(values.values()) for values in s.labels.values())
    return [measure(truth, scores) for truth, scores in zip(labels, run.scores[:count], strict=False)]


def figure(own: list[list[float]], reference: list[list[float]]) -> str:
    """The mean of the sets' means, and a 95% interval for its difference from the reference."""
    differences = [[a - b for a, b in zip(x, y, strict=True)] for x, y in zip(own, reference, strict=True)]
    error = math.sqrt(sum(variance(d) / len(d) for d in differences)) / len(differences)
    gap = f" ({mean(map(mean, differences)):+.3f} ± {1.96 * error:.3f})" if error else ""
    return f"{mean(map(mean, own)):.3f}{gap}"


def print_table(title: str, sets: list[LabelledSet], systems: dict[str, Runs], count: int) -> None:
    print(f"\n{title}, {sum(min(count, len(s.labels)) for s in sets)} subjects\n")
    print("| system | PAIRS | TOP | subjects a second |\n|---|---|---|---|")
    first = next(iter(systems.values()))
    for name, runs in systems.items():
        if any(len(runs[s.name].scores) < min(count, len(s.labels)) for s in sets):
            continue
        cells = [
            figure(*([by_subject(measure, s, r[s.name], count) for s in sets] for r in (runs, first)))
            for measure in (pairs, top)
        ]
        print(f"| {name} | {' | '.join(cells)} | {1 / mean(runs[s.name].seconds_each for s in sets):,.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("shared", type=Path, help="the folder that has suite/ and cup/")
    parser.add_argument("--subjects", type=int, default=100, help="of each set")
    parser.add_argument("--slow-subjects", type=int, default=20, help="of each set, for the slowest peer")
    parser.add_argument("--saved", type=Path, default=Path("bin/readers"), help="keeps the peers' answers for the next run")
    args = parser.parse_args()
    if not 2 <= args.slow_subjects <= args.subjects:
        parser.error("--slow-subjects must be from 2 to --subjects")
    suite_sets, cup_sets = suite(args.shared), cup(args.shared)
    if not suite_sets or not cup_sets:
        parser.error(f"{args.shared} lacks suite/ or cup/")
    torch.set_num_threads(1)
    systems = {
        name: {s.name: run(args.binary.resolve(), s, args.subjects) for s in suite_sets + cup_sets}
        for name, run in (("`train`, then `predict`", run_trained), ("`score`", run_score))
    }
    for peer in PEERS:
        count = args.slow_subjects if peer.slow else args.subjects
        systems[f"`{peer.model}`"] = {s.name: run_peer(peer, args.saved, s, count) for s in suite_sets + cup_sets}
    unseen = [s for s in suite_sets if s.name in UNSEEN]
    for title, sets in ("The suite", suite_sets), ("Its sets that shaped no weights", unseen), ("The Cup", cup_sets):
        for count in args.subjects, args.slow_subjects:
            print_table(title, sets, systems, count)


if __name__ == "__main__":
    main()
