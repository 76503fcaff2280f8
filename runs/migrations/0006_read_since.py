from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0005_registry_answers"),
    ]

    operations = [
        migrations.AddField(
            model_name="execution",
            name="read_since",
            field=models.DateTimeField(help_text="If it reads on from earlier tries, when the first began.", null=True),
        ),
    ]
