from typing import Any

from django.db import migrations
from pgmq.install import get_embedded_install_sql


def install_queue(apps: Any, schema_editor: Any) -> None:
    """The default broker's tables and functions: plain SQL, with no extension to install."""
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT to_regnamespace('pgmq')")
        if cursor.fetchone() == (None,):
            cursor.execute(get_embedded_install_sql())


class Migration(migrations.Migration):
    dependencies = [("lms_site", "0001_initial")]
    operations = [migrations.RunPython(install_queue, migrations.RunPython.noop)]
