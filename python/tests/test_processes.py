"""Threads, signals and forks."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time

import pytest

import taleweft

# Far longer than a stop may take, on any machine: each would run for minutes or for ever.
LONG_CALLS = [
    "taleweft.read('Ada made tea. She drank it. ' * 350_000, threads=1)",
    "taleweft.events(itertools.repeat('Ada made tea.'))",
    "taleweft.learn(['Ada made tea. She drank it and left.'] * 300, epochs=10_000)",
]


def test_other_threads_run_during_a_call():
    reading = threading.Thread(
        target=taleweft.read, args=["Ada made tea. She drank it. " * 1000], kwargs={"threads": 1}
    )
    turns = 0
    reading.start()
    while reading.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 20


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_call_and_leaves_python_usable(call):
    code = f"""
import itertools, signal, taleweft
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print(flush=True)
    {call}
except KeyboardInterrupt:
    print(taleweft.read("Bo came.", threads=2).events[0].verb)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=20)[0], process.returncode) == ("come\n", 0)
        finally:
            process.kill()


def test_ctrl_c_stops_the_command_and_leaves_no_file(program, tmp_path):
    words = [program, "read", "-", "-o", tmp_path / "read.jsonl"]

    def heed():
        # A shell starts its background jobs with Ctrl-C ignored, and nohup ignores another signal.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with subprocess.Popen(words, stdin=subprocess.PIPE, preexec_fn=heed) as process:
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.05)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=20) == 130
    assert not any(tmp_path.iterdir())


def test_the_commands_exit_codes(command, tmp_path):
    assert command("read", tmp_path / "missing.txt", code=1) == command("reed", code=2) == []


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_reads_too():
    expected = taleweft.read("Ada left.")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(taleweft.read, ["Ada left."]).get(timeout=60) == expected
