"""Run a command, and print what it cost as JSON: measure.py discard|report COMMAND...

With `report` the command prints JSON, whose figures replace those of the whole run.
This is a process of its own since a child's peak memory starts at its parent's, and a benchmark holds much text.
"""

import json
import resource
import subprocess
import sys
import time


def main(output: str, *command: str) -> int:
    began = time.perf_counter()
    run = subprocess.run(command, stdout=subprocess.PIPE if output == "report" else subprocess.DEVNULL, check=False)
    seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    whole = {"seconds": seconds, "cpu_seconds": usage.ru_utime + usage.ru_stime, "mebibytes": mebibytes}
    print(json.dumps(whole | json.loads(run.stdout or "{}")))
    return run.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
