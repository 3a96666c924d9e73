"""`python -m lms_site.demo.lifeline MODULE ARGUMENTS` runs a module until standard input closes.

The demo holds the other end. So when it ends, even by kill -9, this process group ends too.
"""

import os
import runpy
import signal
import sys
import time
from threading import Thread

GRACE_SECONDS = 5


def end_with_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    Thread(target=end_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
