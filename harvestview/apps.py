from importlib import import_module

from django.apps import AppConfig


class HarvestViewConfig(AppConfig):
    name = "harvestview"

    def ready(self) -> None:
        import_module("harvestview.operating.progress_log")  # connects its receivers
