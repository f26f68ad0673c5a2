"""Scores a table under Spark: python spark.py INPUT OUTPUT [--model PATH] [--master URL]

INPUT is Parquet with the columns subject, text and values, which holds lists. OUTPUT gets a row for each value.
A subject is one row, so nothing is shuffled. Each executor needs the package, and the model at the same path.
"""

import argparse
from collections.abc import Iterable, Iterator

import pandas as pd
from pyspark.sql import DataFrame, SparkSession

import triplescore


def score_table(table: DataFrame, model: triplescore.Model, relation: str | None) -> DataFrame:
    def score_partition(frames: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        with model:
            for frame in frames:
                yield model.predict(frame, relation).drop(columns="text")

    schema = "subject string, value string, score long, raw double, main double"
    scorable = table.select("subject", "text", "values").where("text rlike '[^\\\\s]' and size(values) > 0")
    return scorable.mapInPandas(score_partition, schema)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input")
    parser.add_argument("output")
    parser.add_argument("--model", help="a packed or trained model (default: the built-in one)")
    parser.add_argument("--relation")
    parser.add_argument("--master", default="local[*]")
    arguments = parser.parse_args()

    builder = SparkSession.builder.master(arguments.master).config("spark.ui.enabled", "false")
    if arguments.master.startswith("local"):
        builder = builder.config("spark.driver.bindAddress", "127.0.0.1").config("spark.driver.host", "127.0.0.1")
    # Spark runs a task on each core, so each task's process takes one thread.
    model = triplescore.Model(arguments.model, threads=1)
    with builder.getOrCreate() as spark:
        score_table(spark.read.parquet(arguments.input), model, arguments.relation).write.parquet(arguments.output)


if __name__ == "__main__":
    main()
