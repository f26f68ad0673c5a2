import dataclasses
import json
import random
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

import triplescore
from triplescore import Error, Model, Score

TEXT = "Zoë Roe was a Welsh poet, famed for her poems. She was a teacher for a year."
VALUES = ["teacher", "poet", "astronaut"]


def command(*arguments: str, stdin: str = "") -> list[dict[str, Any]]:
    line = [sys.executable, "-m", "triplescore", *arguments, "--json"]
    result = json.loads(subprocess.run(line, input=stdin.encode(), capture_output=True, check=True).stdout)
    return result if isinstance(result, list) else [{"subject": result["subject"], **one} for one in result["scores"]]


def scores(rows: list[dict[str, Any]] | pd.DataFrame) -> list[Score]:
    if isinstance(rows, pd.DataFrame):
        return [Score(*row) for row in rows[list(Score._fields)].itertuples(index=False)]
    return [Score(*(row[name] for name in Score._fields)) for row in rows]


def test_score_equals_the_command() -> None:
    got = triplescore.score(TEXT, VALUES)
    assert got == scores(command("score", "--text", TEXT, *VALUES))
    assert [(s.subject, s.value) for s in got] == [("Zoë Roe", value) for value in VALUES]
    assert got[1].score > got[2].score


def test_predict_equals_the_command(model: Model, tmp_path: Path) -> None:
    rows = [(s["subject"], s["value"]) for s in command("rank", f"--model={model.path}", "--relation=profession")]
    rows += [(subject, value) for subject in ("Zoë Roe", "No Body", "ada lovelace") for value in ("Poet", "Teacher", "Zookeeper", "Poet")]
    random.Random(1).shuffle(rows)
    articles = tmp_path / "articles.jsonl"
    articles.write_text(json.dumps({"title": "Zoë Roe", "text": TEXT}))
    table = "".join(f"{subject}\t{value}\n" for subject, value in rows)
    want = scores(command("predict", f"--model={model.path}", "--relation=profession", "-i-", f"--articles={articles}", stdin=table))

    with_text = [(subject, value, TEXT if subject == "Zoë Roe" else None) for subject, value in rows]
    with pytest.warns(UserWarning, match="without text: 1, such as 'No Body'"):
        assert model.predict(with_text, "profession") == want
    frame = pd.DataFrame(with_text, columns=["subject", "value", "text"], index=[i % 7 for i in range(len(rows))])
    frame["relation"] = "profession"
    before = frame.copy()
    with pytest.warns(UserWarning):
        got = model.predict(frame)
    assert scores(got) == want
    pd.testing.assert_frame_equal(got[before.columns], before)
    pd.testing.assert_frame_equal(frame, before)


def test_rank_equals_the_command(model: Model) -> None:
    def ranked(*arguments: str) -> list[Score]:
        return scores(command("rank", f"--model={model.path}", "--relation=profession", *arguments))

    everyone = ranked()
    subjects = list(dict.fromkeys(s.subject for s in everyone))
    assert model.rank(subjects[0], "profession") == ranked(subjects[0])
    assert model.rank(subjects, "profession", top=2) == ranked("--top=2")
    frame = pd.DataFrame(everyone)[["subject", "value"]].sort_values(["subject", "value"])
    least = statistics.median(s.main for s in ranked("--top=1"))
    sure = ranked("--top=1", f"--min-confidence={least}")
    assert 0 < len(sure) < len(subjects)
    assert sorted(scores(model.rank(frame, "profession", top=1, min_confidence=least))) == sorted(sure)


def test_explain_equals_the_command(model: Model) -> None:
    want = command("explain", f"--model={model.path}", "Ada Lovelace", "profession")
    got = model.explain("Ada Lovelace", "profession")
    assert [(e.value, e.raw, e.witness_count, [q.text for q in e.witnesses]) for e in got] == [
        (e["value"], e["raw"], e["witness_count"], [q["text"] for q in e["witnesses"] or ()]) for e in want
    ]
    assert [sum(share.points for share in e.shares) for e in got] == pytest.approx([e.raw for e in got])
    assert {field.name for field in dataclasses.fields(got[0])} >= want[0].keys()


def test_quotes_count_characters() -> None:
    explained = Model().explain(pd.DataFrame({"text": [TEXT], "values": [VALUES]}))
    quote = explained.set_index("value")["explanation"]["poet"].witnesses[0]
    assert quote.text[quote.matches[0]] == "poet"


def test_a_frame_of_lists_gets_a_row_for_each_value() -> None:
    frame = pd.DataFrame({"id": [7, 8], "text": [TEXT, TEXT], "values": [VALUES, ("poet",)]}, index=["a", "b"])
    got = triplescore.score(frame)
    assert list(got.columns) == ["id", "text", "value", "score", "raw", "main"]
    assert list(got.index) == ["a", "a", "a", "b"]
    assert scores(got.assign(subject="Zoë Roe")) == triplescore.score(TEXT, VALUES) + triplescore.score(TEXT, ["poet"])
    assert triplescore.score(frame[:0]).dtypes[3:].tolist() == got.dtypes[3:].tolist()


def test_options_reach_the_program(model: Model) -> None:
    with Model(model.path, clip="3-4") as clipped:
        assert {s.score for s in clipped.rank("Abraham Lincoln", "profession")} == {3, 4}


def test_a_pack_scores_texts_alone(model: Model, tmp_path: Path) -> None:
    with model.pack(tmp_path / "small", ["profession"]) as packed:
        assert packed.score(TEXT, VALUES) == scores(command("score", f"--model={packed.path}", "--text", TEXT, *VALUES))
        with pytest.raises(Error, match="knows no subjects"):
            packed.rank("Ada Lovelace")


def test_odd_input_gets_an_answer() -> None:
    first, again, _ = triplescore.score(TEXT + '\n"\\\0\ud800', iter(["poet", "poet", "teacher"]))
    assert first == again
    assert Model().predict([]) == []


@pytest.mark.parametrize(
    ("text", "values", "message"),
    [("", VALUES, "no text"), (TEXT, [], "no values"), (TEXT, [""], "value"), ("poet " * 14_000_000, VALUES, "limit")],
    ids=["no text", "no values", "empty value", "70 MB"],
)
def test_a_refusal_has_the_program_s_message(text: str, values: list[str], message: str) -> None:
    with pytest.raises(Error, match=message):
        triplescore.score(text, values)
    assert len(triplescore.score(TEXT, VALUES)) == 3


def test_errors_name_their_cause(model: Model, tmp_path: Path) -> None:
    with pytest.raises(Error, match="row 'b': there is no text"):
        triplescore.score(pd.DataFrame({"text": [TEXT, None], "value": "poet"}, index=["a", "b"]))
    with pytest.raises(Error, match="nationality, profession"):
        model.rank("Ada Lovelace")
    with pytest.raises(Error, match="did you mean.*Ada Lovelace"):
        model.rank("Ada Lovelase", "profession")
    with pytest.raises(Error, match=r"\A[^\n]*absent[^\n]*\Z"):
        Model(tmp_path / "absent")
    with pytest.raises(Error, match=r"\Aunknown flag: --no-such\Z"):
        triplescore.train(None, tmp_path, no_such=1)
    with pytest.raises(TypeError, match="list of str"):
        triplescore.score(TEXT, "poet")
    with pytest.raises(ValueError, match="value or values"):
        triplescore.score(pd.DataFrame({"text": [TEXT]}))
    with pytest.raises(ValueError, match="names another"):
        model.predict(pd.DataFrame({"subject": ["Ada Lovelace"], "value": "Poet", "relation": "profession"}), "nationality")


def test_lists_need_no_pandas() -> None:
    program = "import sys; sys.modules['pandas'] = None; import triplescore; print(len(triplescore.score('A poet.', ['poet'])))"
    done = subprocess.run([sys.executable, "-Werror", "-c", program], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("1\n", "")
