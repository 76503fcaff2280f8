from django.db import migrations, models

import runs.text


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Target",
            fields=[
                ("name", runs.text.CodePointText(primary_key=True, serialize=False)),
                (
                    "version",
                    models.IntegerField(
                        default=0, help_text="Goes up with every write, so that two writers cannot mix."
                    ),
                ),
                ("position", models.IntegerField(default=0, help_text="The last `Run.inventory_position` given out.")),
                (
                    "standings",
                    models.JSONField(default=dict, help_text="A `knowledge.Standing` for each source and action."),
                ),
                (
                    "pairs",
                    models.TextField(
                        default="", help_text="Each pair of characters in its assets, for short searches."
                    ),
                ),
                (
                    "progress",
                    models.JSONField(default=dict, help_text="How far a run has got that is being taken in by slices."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TargetCheckpoint",
            fields=[
                ("target", runs.text.CodePointText(primary_key=True, serialize=False)),
                ("version", models.SmallIntegerField(help_text="Of the format of `data`.")),
                ("position", models.IntegerField()),
                ("data", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Asset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", runs.text.CodePointText()),
                ("type", runs.text.CodePointText()),
                ("value", runs.text.CodePointText()),
                ("search_text", runs.text.CodePointText()),
                (
                    "state",
                    models.CharField(
                        choices=[("present", "present"), ("unconfirmed", "unconfirmed"), ("gone", "gone")],
                        max_length=11,
                    ),
                ),
                ("first_seen", models.DateTimeField()),
                ("last_seen", models.DateTimeField()),
                (
                    "sightings",
                    models.JSONField(
                        help_text="A `knowledge.Sighting` for each source and action that has reported it."
                    ),
                ),
                ("details", models.JSONField(help_text="A record's `url` and `fields`.", null=True)),
                ("dns", models.JSONField(help_text="A `knowledge.Dns`.", null=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["type", "target", "state"], name="asset_by_type"),
                    models.Index(fields=["state", "target", "type"], name="asset_by_state"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("target", "type", "value"), name="asset_one_per_value")
                ],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", runs.text.CodePointText()),
                ("run_id", models.UUIDField()),
                ("batch", models.CharField(default="", max_length=36)),
                ("series", models.CharField(default="", max_length=36)),
                ("at", models.DateTimeField(help_text="When the run ended.")),
                (
                    "kind",
                    models.CharField(
                        choices=[("new", "new"), ("changed", "changed"), ("gone", "gone"), ("returned", "returned")],
                        max_length=8,
                    ),
                ),
                ("type", runs.text.CodePointText()),
                ("value", runs.text.CodePointText()),
                ("reason", models.TextField()),
                ("sampled", models.BooleanField(default=False, help_text="Only a random sampler saw it.")),
                ("old", models.JSONField(null=True)),
                ("new", models.JSONField(null=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["at", "id"], name="change_by_age"),
                    models.Index(fields=["target", "at"], name="change_by_target"),
                    models.Index(fields=["series", "at", "kind", "type"], name="change_by_series"),
                    models.Index(fields=["batch", "at"], name="change_by_batch"),
                    models.Index(fields=["run_id"], name="change_by_run"),
                    models.Index(fields=["kind", "at", "type"], name="change_by_kind"),
                    models.Index(fields=["type", "at", "kind"], name="change_by_type"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", runs.text.CodePointText()),
                ("run_id", models.UUIDField()),
                ("batch", models.CharField(default="", max_length=36)),
                ("series", models.CharField(default="", max_length=36)),
                ("at", models.DateTimeField(help_text="When the run ended.")),
                (
                    "quarter_hour",
                    models.IntegerField(help_text="Since the epoch. Every time zone's days are made of these."),
                ),
                ("new", models.IntegerField()),
                ("changed", models.IntegerField()),
                ("gone", models.IntegerField()),
                ("returned", models.IntegerField()),
                ("assets_present", models.IntegerField()),
                ("assets_unconfirmed", models.IntegerField()),
                ("assets_gone", models.IntegerField()),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["target", "at"], name="tally_by_target"),
                    models.Index(fields=["run_id"], name="tally_by_run"),
                    models.Index(fields=["batch", "new", "changed", "gone", "returned"], name="tally_by_batch"),
                    models.Index(fields=["quarter_hour", "new", "changed", "gone", "returned"], name="tally_by_time"),
                ],
            },
        ),
    ]
