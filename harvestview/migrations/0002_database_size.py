from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("harvestview", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DatabaseSize",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("database", models.CharField(max_length=20)),
                ("day", models.DateField()),
                ("vendor", models.CharField(max_length=20)),
                ("used", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("database", "day"), name="database_size_one_a_day")],
            },
        ),
    ]
