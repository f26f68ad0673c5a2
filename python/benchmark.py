"""Times the package beside the command: python benchmark.py REQUESTS [MODEL]

REQUESTS has a request of `score -i` on each line. Each time is the median of five runs, taken in turn.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

import triplescore
from triplescore._program import PROGRAM

SINGLE_CALLS = 1000


def medians(*runs: Callable[[], object]) -> list[float]:
    def seconds(run: Callable[[], object]) -> float:
        start = time.perf_counter()
        run()
        return time.perf_counter() - start

    return [statistics.median(times) for times in zip(*([seconds(run) for run in runs] for _ in range(5)), strict=True)]


def main(path: str, model_path: str | None = None) -> None:
    lines = Path(path).read_bytes().splitlines(keepends=True)
    requests = [json.loads(line) for line in lines]
    command = [PROGRAM, "score", "--input=-", *([f"--model={model_path}"] if model_path else [])]
    model = triplescore.Model(model_path)

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def bare_calls() -> None:
            assert process.stdin and process.stdout
            for line in lines[:SINGLE_CALLS]:
                process.stdin.write(line)
                process.stdin.flush()
                process.stdout.readline()

        bare, ours = medians(bare_calls, lambda: [model.score(**request) for request in requests[:SINGLE_CALLS]])
    calls = len(lines[:SINGLE_CALLS])
    print(f"one call: {1000 * ours / calls:.3f} ms, and {1000 * bare / calls:.3f} ms over a bare pipe")

    def whole_file() -> None:
        with open(path, "rb") as file:
            subprocess.run(command, stdin=file, stdout=subprocess.DEVNULL, check=True)

    lists = pd.DataFrame(requests)
    rows = lists.explode("values").rename(columns={"values": "value"})
    whole, by_list, by_row = medians(whole_file, lambda: model.predict(lists), lambda: model.predict(rows))
    print(f"{len(lists)} subjects, {len(rows)} values: the command {whole:.2f} s")
    print(f"a frame of lists {by_list:.2f} s ({by_list / whole:.2f} times), a frame of rows {by_row:.2f} s ({by_row / whole:.2f} times)")


if __name__ == "__main__":
    main(*sys.argv[1:])
