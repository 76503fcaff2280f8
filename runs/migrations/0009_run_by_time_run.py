from django.db import migrations, models
from django.db.models.functions import Coalesce, Least


class Migration(migrations.Migration):
    dependencies = [("runs", "0008_grants_are_a_record")]

    operations = [
        migrations.AddIndex(
            "run",
            models.Index(
                Least("created_at", Coalesce("started_at", "created_at")), models.F("id"), name="run_by_time_run"
            ),
        ),
    ]
