"""Real Spark on loopback, with two executor processes."""

import json
import os
import random
import shutil
import signal
import sys
import warnings
from pathlib import Path

import psutil
import pyspark
import pytest
from pyspark.sql import SparkSession

import taleweft
import taleweft.spark

COLUMNS = "id string, date string, text string"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    assert shutil.which("java") or "JAVA_HOME" in os.environ, "Spark's tests need Java 17 or later"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(Path(pyspark.__file__).parent))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_DIRS", str(tmp_path_factory.mktemp("spark")))
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        # Short runs gain nothing from Java's slower compiler.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        settings = {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False, "spark.sql.shuffle.partitions": 3}
        settings |= {"spark.sql.execution.arrow.maxRecordsPerBatch": 16, "spark.master.rest.enabled": False}
        with SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def rows(reports, german):
    """Reports, pairs of them, reprints under other ids and under the same, and two bad rows."""
    chance = random.Random(1)
    texts = [report["text"] for report in reports]
    texts += ["\n\n".join(chance.sample(texts, 2)) for _ in range(40)] + texts[:6] + [german, None]
    rows = [{"id": f"text-{number}", "date": "2024-05-02", "text": text} for number, text in enumerate(texts)]
    return rows + rows[:2]


@pytest.fixture(scope="module")
def frame(spark, rows):
    return spark.createDataFrame(rows, COLUMNS).repartition(4).cache()


@pytest.fixture(scope="module")
def expected(rows, command, tmp_path_factory):
    """The command line's files."""
    folder = tmp_path_factory.mktemp("expected")
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    command("learn", folder / "rows.jsonl", "--model=weighted-bigram", "-o", folder / "model", code=1)
    assert len(command("schemas", folder / "rows.jsonl", "--save", folder / "schemas", "--format=jsonl", code=1)) > 1
    return {name: (folder / name).read_bytes() for name in ("model", "schemas")}


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(it) for name, it in value.items() if it is not None}
    return [without_nulls(it) for it in value] if isinstance(value, list) else value


def test_reading_gives_the_documents_and_keeps_bad_rows(frame, rows):
    read = taleweft.spark.read(frame.withColumn("Words", frame.id)).toArrow().to_pylist()
    assert sorted(row["input_Words"] for row in read) == sorted(row["id"] for row in rows)
    errors = {row["text"] is None: row["error"] for row in read if row["error"]}
    assert ("German" in errors[False], "must be a string" in errors[True]) == (True, True)
    good = [row for row in read if not row["error"]]
    assert len(good) == len(rows) - 2
    texts = [{name: row[name] for name in ("id", "date", "text")} for row in good]
    for row, document in zip(good, taleweft.read(texts), strict=True):
        ours = json.loads(document.to_json())
        assert all(without_nulls(row[name]) == without_nulls(ours[name]) for name in taleweft.spark.COLUMNS)


def test_rows_that_were_read_give_the_commands_files(frame, expected):
    read = taleweft.spark.read(frame).cache()
    with pytest.warns(taleweft.TaleweftWarning, match="left out 1 row"):
        assert taleweft.spark.learn(read).to_bytes() == expected["model"]
    with pytest.warns(taleweft.TaleweftWarning, match="left out 1 row"):
        assert taleweft.spark.schemas(read).to_json().encode() == expected["schemas"]
    # They are not read again: without their chains there is nothing to count.
    assert (
        taleweft.spark.script_counts(
            read.where("error is null").withColumn("chains", pyspark.sql.functions.slice("chains", 1, 0))
        ).count()
        == 0
    )


def test_rare_counts_stay_on_the_executors(frame):
    counts = dict(taleweft.spark.schema_counts(frame).collect())
    least = {kind: min(count for key, count in counts.items() if key.startswith(kind)) for kind in ("pair ", "near ")}
    assert least == {"pair ": 2, "near ": 3}


def dying_once(frame, mark):
    """The same rows, but the first task that gets past a batch of partition 2 kills the executor that runs it."""
    application = frame.sparkSession.sparkContext.applicationId

    def pass_on(batches):
        for batch in batches:
            yield batch
            if pyspark.TaskContext.get().partitionId() == 2 and not mark.exists():
                executor = next(it for it in psutil.Process().parents() if it.name() == "java")
                assert {"org.apache.spark.executor.CoarseGrainedExecutorBackend", application} <= set(
                    executor.cmdline()
                )
                mark.write_text(str(executor.pid))
                executor.send_signal(signal.SIGKILL)

    return frame.mapInArrow(pass_on, frame.schema)


@pytest.mark.filterwarnings("ignore:left out 1 row")
def test_a_killed_executor_changes_no_count(frame, expected, tmp_path):
    assert taleweft.spark.learn(dying_once(frame, tmp_path / "first")).to_bytes() == expected["model"]
    assert taleweft.spark.schemas(dying_once(frame, tmp_path / "second")).to_json().encode() == expected["schemas"]
    killed = {int((tmp_path / name).read_text()) for name in ("first", "second")}
    assert len(killed) == 2
    assert not any(map(psutil.pid_exists, killed))


def test_the_executors_read_with_the_chosen_reader(spark):
    encoder = Path(__file__).parents[2] / "crates/reader/tests/reader/fixtures/version-1.model"
    frame = spark.createDataFrame([("Ada made tea.",)], "text string")
    with warnings.catch_warnings(action="ignore"):
        (row,) = taleweft.spark.read(frame, reader=encoder).collect()
        expected = taleweft.read("Ada made tea.", reader=encoder)
    assert [word.upos for word in row.words] == [word.upos for word in expected.words]
    assert "VERB" not in [word.upos for word in row.words]


def test_wrong_calls_fail_before_any_work(frame):
    with pytest.raises(taleweft.UsageError, match="body"):
        taleweft.spark.read(frame, text_field="body")
    with pytest.raises(taleweft.ModelError, match="no careful reader"):
        taleweft.spark.read(frame, reader="careful")
    with pytest.raises(taleweft.UsageError, match="trained and not counted"):
        taleweft.spark.learn(frame, "word2vec")
