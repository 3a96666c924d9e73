"""Starts the site's processes, and ends them with the test."""

import json
import re
from contextlib import ExitStack
from itertools import count

from tests.faults.clients import Caller
from tests.faults.servers import database_relay
from tests.support.processes import Process, site_environment

WORKER = ["worker", "--pool=solo", "--loglevel=INFO", "--without-mingle", "--without-gossip"]


class Deployment(ExitStack):
    """Keyword arguments are environment variables. `tests.faults.site.settings` reads them."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.numbers = folder, count()
        self.shared = {"DJANGO_SETTINGS_MODULE": "tests.faults.site.settings", "OPENBLAS_NUM_THREADS": 1}

    def environment(self, RECOMMENDER=None, **variables):
        return site_environment(**self.shared | variables, RECOMMENDER=json.dumps(RECOMMENDER or {}))

    def own(self, process):
        self.callback(lambda: print(process.output[-8000:]))  # shown when the test fails
        self.callback(process.kill)
        return process

    def start(self, *arguments, **variables):
        log = self.folder / f"{next(self.numbers)}.log"
        return self.own(Process(arguments, log, self.environment(**variables)))

    def web(self, *options, **variables):
        """Like a machine of its own, it shares no folder with another process."""
        variables.setdefault("XDG_CACHE_HOME", self.folder / f"cache-{next(self.numbers)}")
        options = ["--bind=127.0.0.1:0", "--no-control-socket", "--timeout=0", *options]
        web = self.start("-m", "gunicorn", "lms_site.wsgi", *options, **variables).wait_for("Booting worker")
        web.port = int(re.search(r"Listening at: \S+:(\d+)", web.output)[1])
        assert Caller(web, {}).get("/accounts/login/").status == 200
        return web

    def worker(self, *options, **variables):
        name = f"--hostname=worker-{next(self.numbers)}"
        return self.start("-m", "celery", "-A", "lms_site", *WORKER, name, *options, **variables)

    def manage(self, *arguments, **variables):
        process = self.start("manage.py", *arguments, **variables)
        assert process.popen.wait() == 0, process.output

    def database_relay(self):
        relay = database_relay()
        self.callback(relay.down)
        return relay
