"""Times every interface beside two references, and prints a table. docs/performance.md explains it."""

import argparse
import json
import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.table import table


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument(
        "sizes",
        nargs="*",
        default=["small", "medium", "large"],
        help="small, medium, large (all simulated), or a folder with courses.csv and events.csv",
    )
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the databases, to skip filling next time"
    )
    parser.add_argument("--stage", action="append", default=[], help="with --keep, run only this stage again")
    arguments = parser.parse_args()
    # Each size gets an embedded database of its own, whatever the shell points at.
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "CELERY_BROKER_URL")
    }
    columns = {}
    with nullcontext(arguments.keep) if arguments.keep else TemporaryDirectory() as root:
        for size in arguments.sizes:
            folder = Path(root, name := Path(size).name)
            own = {
                "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
                "LMS_DATA_DIR": str(folder),
                "LMS_PLAIN_HTTP": "1",
            }
            if subprocess.call(
                [sys.executable, "-m", "benchmarks.run", size, *arguments.stage], env=inherited | own
            ):
                sys.exit(f"The benchmark failed on {size}.")
            columns[name] = json.loads((folder / "figures.json").read_text())
    print(table(columns))


main()
