"""Django's settings. Operators change them through the environment; docs/settings.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext

from harvestview import data_folder, environment

# Lets classes such as ModelAdmin take type arguments at run time.
django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent

HOME = data_folder.prepare(environment.home())
ENGINE = environment.engine()
SLOTS = environment.number("HARVESTVIEW_SLOTS", default=1, lowest=1, highest=256)
SCHEDULER_ENABLED = environment.switch("HARVESTVIEW_SCHEDULER", "THEHARVESTER_SCHEDULER")
WORKER_ENABLED = environment.switch("HARVESTVIEW_RUN_WORKER", "THEHARVESTER_RUN_WORKER")
API_KEY = environment.secret("HARVESTVIEW_API_KEY", "THEHARVESTER_API_KEY")
SECRET_KEY = environment.secret("HARVESTVIEW_SECRET_KEY") or data_folder.secret_key(HOME)
NOTICE = environment.text("HARVESTVIEW_NOTICE")
DEBUG = False

_public = environment.public_url()
PUBLIC_URL = _public.geturl() if _public else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public:
    ALLOWED_HOSTS.append(_public.netloc.removesuffix(f":{_public.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"

INSTALLED_APPS = [
    # Ours come first, so that their commands and templates replace Django's.
    "harvestview",
    "runs",
    "schedules",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_q",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "harvestview.browser_zone.middleware",
]

ROOT_URLCONF = "harvestview.urls"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package. In a checkout the top-level folder must win,
        # because an editable install keeps a stale copy.
        "DIRS": [PACKAGE.parent / "templates"] if (PACKAGE.parent / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["runs.templatetags.pages"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

FORM_RENDERER = "harvestview.form_renderer.FormRenderer"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

DATABASES = environment.databases(HOME)
DATABASE_ROUTERS = ["harvestview.router.Router"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TIME_ZONE = "UTC"
USE_I18N = False

Q_CLUSTER = {
    "name": "harvestview",
    "orm": "default",
    "broker_class": "harvestview.cluster.broker.WakeUpBroker",
    # Beside the slots: one worker to dispatch, one to deliver alerts, one for heartbeats and upkeep.
    "workers": (SLOTS if WORKER_ENABLED else 0) + 3,
    "poll": 0.1,
    "timeout": 120,
    "retry": 180,
    "save_limit": -1,
    "ack_failures": True,
    "catch_up": False,
    "daemonize_workers": False,
}

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"default": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "default"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
