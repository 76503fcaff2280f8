import django.db.models.deletion
from django.db import migrations, models

import harvestview.lib.fields


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0011_plain_evidence"),
    ]

    operations = [
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("type", harvestview.lib.fields.CodePointText()),
                ("value", harvestview.lib.fields.CodePointText()),
                ("sources", models.JSONField(default=list)),
                ("actions", models.JSONField(default=list)),
                ("details", models.JSONField(null=True)),
                (
                    "dated",
                    models.DateTimeField(
                        help_text="The earliest time at which a provider says that it existed.", null=True
                    ),
                ),
                (
                    "imported_fields",
                    models.JSONField(help_text="Whatever else an imported finding carried.", null=True),
                ),
            ],
            options={
                "ordering": ["type", "value"],
                "managed": False,
                "select_on_save": True,
            },
        ),
        migrations.CreateModel(
            name="Resolution",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", harvestview.lib.fields.CodePointText()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("resolved", "Resolved"),
                            ("nxdomain", "Nxdomain"),
                            ("no-data", "No Data"),
                            ("error", "Error"),
                        ],
                        max_length=8,
                    ),
                ),
                ("a", models.JSONField(default=list)),
                ("aaaa", models.JSONField(default=list)),
                ("cname", models.JSONField(default=list)),
                ("wildcard", models.BooleanField(default=False)),
                ("dangling", models.BooleanField(default=False, help_text="Its CNAME points at nothing.")),
                (
                    "records",
                    models.JSONField(help_text="More that DNS said, such as the target's MX records.", null=True),
                ),
            ],
            options={
                "managed": False,
                "select_on_save": True,
            },
        ),
        migrations.CreateModel(
            name="RunGroup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", harvestview.lib.fields.CodePointText()),
                (
                    "likeness",
                    models.CharField(help_text="A digest of what its runs asked, and of who answered.", max_length=32),
                ),
                (
                    "version",
                    models.IntegerField(
                        default=0, help_text="Goes up with every write, so that two writers cannot mix."
                    ),
                ),
                ("last_number", models.IntegerField(default=0)),
                (
                    "run_count",
                    models.IntegerField(
                        default=0, help_text="If it has fewer runs than this, some rows may be unused."
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["target", "likeness"], name="run_group_by_target")],
            },
        ),
        migrations.CreateModel(
            name="CompactedRun",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="compacted",
                        serialize=False,
                        to="runs.run",
                    ),
                ),
                ("number", models.IntegerField()),
                ("is_done", models.BooleanField(default=False, help_text="Its plain rows have been deleted.")),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="runs.rungroup",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("group", "number"), name="compacted_run_one_per_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="SharedFinding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("type", harvestview.lib.fields.CodePointText()),
                ("value", harvestview.lib.fields.CodePointText()),
                ("sources", models.JSONField(default=list)),
                ("actions", models.JSONField(default=list)),
                ("details", models.JSONField(null=True)),
                (
                    "dated",
                    models.DateTimeField(
                        help_text="The earliest time at which a provider says that it existed.", null=True
                    ),
                ),
                (
                    "imported_fields",
                    models.JSONField(help_text="Whatever else an imported finding carried.", null=True),
                ),
                ("first_number", models.IntegerField()),
                ("last_number", models.IntegerField(help_text="Null while the group's latest run has it.", null=True)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="runs.rungroup",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["group", "type", "value"], name="shared_finding_by_value")],
            },
        ),
        migrations.CreateModel(
            name="SharedResolution",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", harvestview.lib.fields.CodePointText()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("resolved", "Resolved"),
                            ("nxdomain", "Nxdomain"),
                            ("no-data", "No Data"),
                            ("error", "Error"),
                        ],
                        max_length=8,
                    ),
                ),
                ("a", models.JSONField(default=list)),
                ("aaaa", models.JSONField(default=list)),
                ("cname", models.JSONField(default=list)),
                ("wildcard", models.BooleanField(default=False)),
                ("dangling", models.BooleanField(default=False, help_text="Its CNAME points at nothing.")),
                (
                    "records",
                    models.JSONField(help_text="More that DNS said, such as the target's MX records.", null=True),
                ),
                ("first_number", models.IntegerField()),
                ("last_number", models.IntegerField(help_text="Null while the group's latest run has it.", null=True)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="runs.rungroup",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["group", "name"], name="shared_resolution_by_name")],
            },
        ),
    ]
