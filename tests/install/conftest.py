import shutil
import subprocess
import sys

import pytest
from django.conf import settings


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from a copy, so that the checkout gets no build folders."""
    folder = tmp_path_factory.mktemp("wheel")
    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    source = shutil.copytree(settings.BASE_DIR, folder / "source", ignore=ignored)
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, source], check=True)
    return next(folder.glob("*.whl"))
