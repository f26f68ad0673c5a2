import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import triplescore


def test_the_example_scores_as_pandas_does(tmp_path: Path) -> None:
    pytest.importorskip("pyspark")
    if not shutil.which("java"):
        pytest.skip("Spark needs Java")
    jobs = ["poet", "teacher", "chemist"]
    texts = [f"Ann {n} was a {jobs[n % 3]}. She had been a {jobs[n % 2]}." for n in range(60)]
    table = pd.DataFrame({"subject": [f"Ann {n}" for n in range(62)], "text": [*texts, " \n", None], "values": [jobs] * 62})
    (tmp_path / "in").mkdir()
    table[:30].to_parquet(tmp_path / "in" / "1.parquet", index=False)
    table[30:].to_parquet(tmp_path / "in" / "2.parquet", index=False)

    example = Path(__file__).parents[1] / "examples" / "spark.py"
    environment = os.environ | {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"}
    subprocess.run([sys.executable, example, "in", "out", "--master=local[2]"], cwd=tmp_path, env=environment, check=True, timeout=300)

    got = pd.read_parquet(tmp_path / "out")
    want = triplescore.score(table[:60]).drop(columns="text")
    assert sorted(got.itertuples(index=False)) == sorted(want.itertuples(index=False))
    assert len(got) == 180
