"""Django's settings. Operators change them through the environment; docs/settings.md lists the variables."""

from datetime import timedelta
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
KEEP_DAYS = environment.number("HARVESTVIEW_KEEP_DAYS", default=0, lowest=0, highest=36_500)
DISK_RESERVE = environment.number("HARVESTVIEW_DISK_RESERVE_MIB", default=256, lowest=0, highest=10**9) * 2**20
SCHEDULER_ENABLED = environment.switch("HARVESTVIEW_SCHEDULER", "THEHARVESTER_SCHEDULER")
WORKER_ENABLED = environment.switch("HARVESTVIEW_RUN_WORKER", "THEHARVESTER_RUN_WORKER")
API_KEY = environment.secret("HARVESTVIEW_API_KEY", "THEHARVESTER_API_KEY")
API_RATE = environment.number("HARVESTVIEW_API_RATE", default=60_000, lowest=1, highest=10**9)
SECRET_KEY = environment.secret("HARVESTVIEW_SECRET_KEY") or data_folder.secret_key(HOME)
ENCRYPTION_KEY = environment.secret("HARVESTVIEW_ENCRYPTION_KEY")  # without it, see harvestview.lib.encryption
PING_URL = environment.ping_url()
NOTICE = environment.text("HARVESTVIEW_NOTICE")
DEBUG = False

_public = environment.public_url()
PUBLIC_URL = _public.geturl() if _public else ""
BASE_URL = PUBLIC_URL  # what links begin with; `serve` falls back on its own address
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public:
    ALLOWED_HOSTS.append(_public.netloc.removesuffix(f":{_public.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
TRUSTED_PROXY = environment.trusted_proxy()
if PUBLIC_URL.startswith("https:"):
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = [
        # The proxy sends http to https. Doing it here would loop whenever a proxy misreports the scheme.
        "security.W008",
        # HSTS for subdomains, and preloading, would bind hosts that are not ours.
        "security.W005",
        "security.W021",
    ]

INSTALLED_APPS = [
    # Ours come first, so that their commands and templates replace Django's.
    "harvestview",
    "harvestview.access",
    "runs",
    "runs.allowances",
    "runs.inventory",  # before schedules, so that a run's changes are stored before its dispatch ends
    "runs.triage",
    "schedules",
    "schedules.alerts",
    "harvestview.access.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_q",
    "ninja",  # for the files of the API browser
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "harvestview.access.middleware.ContentSecurityPolicyMiddleware",
    "harvestview.operating.probes.ProbeMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "harvestview.access.middleware.StorableTextMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "harvestview.access.api_gate.ApiGateMiddleware",
    "harvestview.access.body_limits.BodyLimitMiddleware",
    "harvestview.access.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "harvestview.lib.web.browser_zone.middleware",
]

ROOT_URLCONF = "harvestview.urls"

LOGIN_URL = LOGOUT_REDIRECT_URL = "access:sign-in"
LOGIN_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
]
# Cookies ignore the port, so Django's usual names would clash with any other Django site on this host.
SESSION_COOKIE_NAME = "harvestview_session"
CSRF_COOKIE_NAME = "harvestview_csrf"
# Room for a schedule of 8 MiB as a form encodes it. The API sets a limit on each route.
DATA_UPLOAD_MAX_MEMORY_SIZE = 25 * 1024 * 1024

# By name and address together, so that a stranger elsewhere cannot lock a user out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "access/locked_out.html"
AXES_SENSITIVE_PARAMETERS: list[str] = []  # the log may say who failed to sign in, and from where
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package. In a checkout the top-level folder must win,
        # because an editable install keeps a stale copy.
        "DIRS": [PACKAGE.parent / "templates"] if (PACKAGE.parent / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["harvestview.lib.web.tags", "runs.templatetags.runs"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"  # so that templates/django/forms/ can match the stylesheet

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

DATABASES = environment.databases(HOME)
DATABASE_ROUTERS = ["harvestview.router.Router"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TIME_ZONE = "UTC"
USE_I18N = False
FORMAT_MODULE_PATH = "harvestview.lib.web.formats"

# How many workers each kind of task may hold at once: see harvestview.cluster.lanes.
CLUSTER_LANES = {
    **dict.fromkeys(("heartbeat", "dispatch", "upkeep", "delivery", "inventory", "pruning", "watch"), 1),
    # One more than the slots, because a worker stores a run's changes after it has given up the slot.
    "runs": SLOTS + 1 if WORKER_ENABLED else 0,
}
Q_CLUSTER = {
    "name": "harvestview",
    "orm": "default",
    "broker_class": "harvestview.cluster.broker.WakeUpBroker",
    "workers": sum(CLUSTER_LANES.values()),
    "log_level": "WARNING",
    "poll": 0.1,
    "recycle": 100,
    "timeout": 120,
    "retry": 180,
    "save_limit": -1,
    "ack_failures": True,
    "catch_up": False,
    "daemonize_workers": False,
}

_log_format = environment.choice("HARVESTVIEW_LOG_FORMAT", ("text", "json"), default="text")
_log_level = environment.choice(
    "HARVESTVIEW_LOG_LEVEL",
    ("debug", "info", "warning", "error"),
    default="info" if _log_format == "json" else "warning",
).upper()
LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "harvestview.operating.log_format.JsonFormatter"},
    },
    "filters": {"full_disk": {"()": "harvestview.operating.log_format.FullDiskFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": _log_format,
            "level": _log_level,
            "filters": ["full_disk"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Only ours say more when asked: a library's debug lines can quote a URL with a key in it.
        **{package: {"level": _log_level} for package in ("harvestview", "runs", "schedules")},
        "django": {"handlers": [], "level": "WARNING"},
        "apprise": {"propagate": False},  # its lines can quote a channel's URL
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
