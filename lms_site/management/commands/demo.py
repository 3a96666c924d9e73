import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connections
from kombu.exceptions import OperationalError as BrokerError

from lms_site.demo.accounts import ADMIN, LEARNER, ensure_login
from lms_site.demo.banner import banner
from lms_site.demo.children import Children, supervising
from lms_site.demo.loading import Loader
from lms_site.demo.services import listen, start_services
from recommender.sources.files import DATE_ORDERS, BadFile, parse_columns


class Command(BaseCommand):
    help = "Run the demo LMS with its database and workers, on sample data or on your own files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000. With 0, any free port.")
        parser.add_argument("--courses", type=Path, metavar="FILE", help="Courses, in place of the samples.")
        parser.add_argument("--events", type=Path, metavar="FILE", help="What learners did in those courses.")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="FIELD=HEADER",
            help="Which column holds a field.",
        )
        parser.add_argument("--encoding", default="utf-8", help="The files' encoding. Default: utf-8.")
        parser.add_argument("--dates", choices=DATE_ORDERS, help="How to read a date such as 03/04/2025.")

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
        try:
            with suppress(KeyboardInterrupt), supervising(settings.DATA_DIR) as children:
                self.run(children, options)
        except (BadFile, OSError, OperationalError) as error:
            raise CommandError(error) from error
        except BrokerError as error:
            raise CommandError(f"The broker does not answer. Check CELERY_BROKER_URL: {error}") from error
        self.say("\nStopped. The data is kept for the next run.")

    def run(self, children: Children, options: dict[str, Any]) -> None:
        with listen(options["port"]) as listener:
            self.say("Preparing the database.")
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            admin, learner = ensure_login(ADMIN), ensure_login(LEARNER)
            files = {name: options[name] for name in ("courses", "events", "encoding", "dates")}
            Loader(self.say, children.manage, columns=parse_columns(options["column"]), **files).load()
            self.say("Starting the web server and the workers.")
            start_services(children, listener)
            self.say(banner("http://{}:{}/".format(*listener.getsockname()), admin, learner, children.logs))
        connections.close_all()
        while True:
            children.check()
            time.sleep(0.5)

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
