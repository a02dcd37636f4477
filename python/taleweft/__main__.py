"""The `taleweft` command, which is the binary's own code."""

import signal
import sys

from ._native import command


def main() -> int:
    # Python's handler would only take note of Ctrl-C, for Python code that does not run until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["taleweft", *sys.argv[1:]], [sys.executable, "-P", "-m", "taleweft"])


if __name__ == "__main__":
    sys.exit(main())
