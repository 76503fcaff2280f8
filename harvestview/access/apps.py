from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.db.models.signals import post_migrate


class AccessConfig(AppConfig):
    name = "harvestview.access"

    def ready(self) -> None:
        from harvestview.access import roles

        post_migrate.connect(roles.update_groups, sender=self)


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "harvestview.access.admin_site.AdminSite"
