from importlib import import_module

from django.apps import AppConfig


class InventoryConfig(AppConfig):
    name = "runs.inventory"

    def ready(self) -> None:
        import_module("runs.inventory.projection")  # connects its receiver
