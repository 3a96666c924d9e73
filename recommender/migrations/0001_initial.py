import django.db.models.deletion
import django.utils.timezone
import pgvector.django
import pgvector.django.vector
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        pgvector.django.VectorExtension(),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(unique=True, verbose_name="key")),
                (
                    "source",
                    models.TextField(
                        choices=[
                            ("host", "host"),
                            ("file", "file"),
                            ("api", "api"),
                            ("xapi", "xapi"),
                            ("widget", "widget"),
                        ],
                        default="file",
                        verbose_name="source",
                    ),
                ),
                ("title", models.TextField(verbose_name="title")),
                ("titles", models.JSONField(blank=True, default=dict, verbose_name="translated titles")),
                ("description", models.TextField(blank=True, verbose_name="description")),
                ("curriculum", models.TextField(blank=True, verbose_name="curriculum")),
                ("tags", models.JSONField(blank=True, default=list, verbose_name="tags")),
                (
                    "level",
                    models.TextField(
                        blank=True,
                        choices=[
                            ("beginner", "beginner"),
                            ("intermediate", "intermediate"),
                            ("advanced", "advanced"),
                            ("all", "all"),
                        ],
                        verbose_name="level",
                    ),
                ),
                ("language", models.TextField(blank=True, verbose_name="language")),
                ("duration", models.FloatField(blank=True, null=True, verbose_name="duration in hours")),
                (
                    "price",
                    models.DecimalField(
                        blank=True, decimal_places=2, max_digits=14, null=True, verbose_name="price"
                    ),
                ),
                ("url", models.TextField(blank=True, verbose_name="address")),
                ("image", models.TextField(blank=True, verbose_name="image")),
                ("group", models.TextField(blank=True, verbose_name="group")),
                ("prerequisites", models.JSONField(blank=True, default=list, verbose_name="prerequisites")),
                ("published", models.DateField(blank=True, null=True, verbose_name="published")),
                ("active", models.BooleanField(default=True, verbose_name="active")),
                ("was_active", models.BooleanField(db_default=False, default=False, editable=False)),
                ("text_hash", models.TextField(editable=False)),
                ("revision", models.BigIntegerField(db_index=True, default=0, editable=False)),
            ],
            options={
                "verbose_name": "course",
                "verbose_name_plural": "courses",
            },
        ),
        migrations.CreateModel(
            name="DailyQuality",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("diversity", models.FloatField(null=True)),
                ("coverage", models.FloatField(null=True)),
                ("breadth", models.JSONField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                ("digest", models.BinaryField(primary_key=True, serialize=False)),
                ("time", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ShownCourse",
            fields=[
                ("course", models.TextField(primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("model", models.TextField(blank=True, verbose_name="encoder")),
                ("revision", models.BigIntegerField(editable=False)),
                ("digest", models.TextField(editable=False)),
                ("report", models.JSONField(default=dict, verbose_name="report")),
                ("damage", models.TextField(blank=True, verbose_name="damage")),
            ],
            options={
                "verbose_name": "snapshot",
                "verbose_name_plural": "snapshots",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Status",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("value", models.JSONField(default=dict)),
                ("updated", models.DateTimeField(auto_now=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tuning",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("weights", models.JSONField(verbose_name="weights")),
                ("author", models.TextField(blank=True, verbose_name="changed by")),
                ("note", models.TextField(blank=True, verbose_name="note")),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="changed at")),
            ],
            options={
                "verbose_name": "weights",
                "verbose_name_plural": "weights",
                "ordering": ["-pk"],
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="DailyCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("surface", models.TextField()),
                ("reason", models.TextField()),
                ("shown", models.BigIntegerField()),
                ("clicked", models.BigIntegerField()),
                ("enrolled", models.BigIntegerField()),
                ("completed", models.BigIntegerField()),
            ],
            options={
                "verbose_name": "dashboard",
                "verbose_name_plural": "dashboard",
                "default_permissions": ("view",),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("day", "surface", "reason"), name="recommender_one_daily_count"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("learner", models.TextField(verbose_name="learner")),
                ("course", models.TextField(verbose_name="course")),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("viewed", "viewed"),
                            ("enrolled", "enrolled"),
                            ("completed", "completed"),
                            ("dropped", "dropped"),
                            ("dismissed", "dismissed"),
                            ("restored", "restored"),
                            ("assigned", "assigned"),
                        ],
                        verbose_name="kind",
                    ),
                ),
                ("time", models.DateTimeField(blank=True, null=True, verbose_name="time")),
                (
                    "source",
                    models.TextField(
                        choices=[
                            ("host", "host"),
                            ("file", "file"),
                            ("api", "api"),
                            ("xapi", "xapi"),
                            ("widget", "widget"),
                        ],
                        verbose_name="source",
                    ),
                ),
                ("identity", models.BinaryField()),
            ],
            options={
                "verbose_name": "event",
                "verbose_name_plural": "events",
                "permissions": [("act_as_service", "Can send courses and events, and act for any learner")],
                "constraints": [
                    models.UniqueConstraint(fields=("learner", "identity"), name="recommender_event_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Experiment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "goal",
                    models.CharField(
                        choices=[
                            ("clicked", "Learners who click a recommendation"),
                            ("enrolled", "Learners who enrol after a recommendation"),
                            ("completed", "Learners who complete a recommended course"),
                        ],
                        default="enrolled",
                        max_length=20,
                        verbose_name="decided by",
                    ),
                ),
                ("a", models.JSONField(verbose_name="weights A")),
                ("b", models.JSONField(verbose_name="weights B")),
                ("started", models.DateTimeField(default=django.utils.timezone.now, verbose_name="started")),
                ("ended", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                ("tallies", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "verbose_name": "A/B test",
                "verbose_name_plural": "A/B tests",
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(
                        models.Value(True),
                        condition=models.Q(("ended", None)),
                        name="recommender_one_running_test",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="FallbackCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("kind", models.TextField()),
                ("count", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("day", "kind"), name="recommender_one_count")
                ],
            },
        ),
        migrations.CreateModel(
            name="Impression",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("identity", models.BigIntegerField()),
                ("listing", models.BigIntegerField()),
                ("learner", models.TextField(blank=True)),
                ("course", models.TextField()),
                ("surface", models.TextField()),
                ("reason", models.TextField()),
                ("position", models.SmallIntegerField()),
                ("experiment", models.BigIntegerField(null=True)),
                ("arm", models.TextField(blank=True)),
                ("time", models.DateTimeField()),
                ("clicked", models.BooleanField(db_default=False)),
                ("enrolled", models.BooleanField(db_default=False)),
                ("completed", models.BooleanField(db_default=False)),
                ("uncounted", models.SmallIntegerField(db_default=1)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["learner", "course"], name="recommender_seen_by"),
                    models.Index(
                        condition=models.Q(("uncounted", 0), _negated=True),
                        fields=["id"],
                        name="recommender_uncounted",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("day", "identity"), name="recommender_seen_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("learner", models.TextField(primary_key=True, serialize=False, verbose_name="learner")),
                ("history", models.BinaryField(db_default=b"")),
                ("unseen", models.BinaryField(db_default=b"")),
                (
                    "personalised",
                    models.BooleanField(db_default=True, default=True, verbose_name="personalised"),
                ),
                (
                    "left_out",
                    models.JSONField(
                        blank=True, db_default=[], default=list, verbose_name="courses left out"
                    ),
                ),
                ("topics", models.JSONField(blank=True, db_default={}, default=dict, verbose_name="topics")),
                ("goal", models.TextField(blank=True, db_default="", default="", verbose_name="goal")),
                ("goal_courses", models.JSONField(editable=False, null=True)),
            ],
            options={
                "verbose_name": "learner",
                "verbose_name_plural": "learners",
                "indexes": [
                    models.Index(
                        condition=models.Q(("unseen", b""), _negated=True),
                        fields=["learner"],
                        name="recommender_behind",
                    ),
                    models.Index(
                        condition=models.Q(
                            ("goal_courses__isnull", True), models.Q(("goal", ""), _negated=True)
                        ),
                        fields=["learner"],
                        name="recommender_new_goals",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[("pin", "Pin"), ("boost", "Boost"), ("bury", "Bury"), ("block", "Block")],
                        max_length=10,
                        verbose_name="action",
                    ),
                ),
                ("tag", models.CharField(blank=True, max_length=200, verbose_name="tag")),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("beginner", "beginner"),
                            ("intermediate", "intermediate"),
                            ("advanced", "advanced"),
                            ("all", "all"),
                        ],
                        max_length=20,
                        verbose_name="level",
                    ),
                ),
                ("group", models.CharField(blank=True, max_length=150, verbose_name="only for the group")),
                ("starts", models.DateTimeField(blank=True, null=True, verbose_name="starts")),
                ("ends", models.DateTimeField(blank=True, null=True, verbose_name="ends")),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
                (
                    "course",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.course",
                        verbose_name="course",
                    ),
                ),
            ],
            options={
                "verbose_name": "rule",
                "verbose_name_plural": "rules",
            },
        ),
        migrations.CreateModel(
            name="SnapshotPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("data", models.BinaryField()),
                (
                    "snapshot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="recommender.snapshot",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="State",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("epoch", models.BigIntegerField()),
                ("revision", models.BigIntegerField()),
                ("held", models.BooleanField(default=False)),
                ("steering", models.JSONField(default=dict)),
                (
                    "snapshot",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="recommender.snapshot",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Statement",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("digest", models.BinaryField()),
                ("learner", models.TextField(db_index=True)),
                ("voids", models.UUIDField(null=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("voids__isnull", False)),
                        fields=["voids"],
                        name="recommender_voids",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Embedding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.TextField()),
                ("vector", pgvector.django.vector.VectorField(null=True)),
                ("text_hash", models.TextField()),
                ("error", models.TextField(blank=True)),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="embeddings",
                        to="recommender.course",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["model", "course", "text_hash"], name="recommender_vector_hashes"),
                    models.Index(
                        condition=models.Q(("error", ""), _negated=True),
                        fields=["model"],
                        name="recommender_vector_errors",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("course", "model"), name="recommender_one_vector")
                ],
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("path", "Learning path: after the first, suggest the second"),
                            ("prerequisite", "Prerequisite: the second needs the first"),
                        ],
                        default="path",
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.course",
                        verbose_name="first course",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="recommender.course",
                        verbose_name="second course",
                    ),
                ),
            ],
            options={
                "verbose_name": "path or prerequisite",
                "verbose_name_plural": "paths and prerequisites",
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "first", "second"), name="recommender_one_link")
                ],
            },
        ),
    ]
