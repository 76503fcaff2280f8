from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("alerts", "0009_faults")]

    operations = [
        migrations.RemoveConstraint("failure", "trouble_one_per_producer"),
        migrations.AddField(
            "failure",
            "tags",
            models.TextField(default="", help_text="The `Channel.tag_filter` whose targets it is about."),
        ),
        migrations.AddConstraint(
            "failure", models.UniqueConstraint(fields=("schedule", "producer", "tags"), name="failure_one_per_producer")
        ),
    ]
