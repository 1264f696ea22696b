"""Every setting. The environment variables are described in docs/settings.md."""

import hashlib
import os
from ipaddress import ip_network
from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language

from site_config import backends, environment, inline_scripts

env = environ.Env()
# A `$` is escaped, or a secret that starts with one would name another variable.
env.ENVIRON = {name: value.replace("$", r"\$") for name, value in environment.checked(os.environ).items()}
env.escape_proxy = True

# A wheel carries the templates and static files inside this package; a checkout, beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent
DATA_DIR = environment.data_folder(
    env.str("CROWNHEAD_DATA_DIR", platformdirs.user_data_dir("crownhead", False))
)

SITE_NAME = env.str("CROWNHEAD_SITE_NAME", "Crownhead")
AI_NAME = env.str("CROWNHEAD_AI_NAME", "SartabaAI")
RATE_LIMITS = env.bool("CROWNHEAD_RATE_LIMITS", True)

DEBUG = env.bool("CROWNHEAD_DEBUG", False)
SECRET_KEY_IS_GENERATED = "CROWNHEAD_SECRET_KEY" not in env
SECRET_KEY = env.str("CROWNHEAD_SECRET_KEY", "") or environment.generated_secret(DATA_DIR / "secret-key")
_HOSTS = environment.words(env.str("CROWNHEAD_ALLOWED_HOSTS", ""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_HOSTS]
# Set by `serve` when it listens on a network: where a friend's device finds this machine.
NETWORK_ORIGIN = ""

_PROXIES = environment.words(env.str("CROWNHEAD_TRUSTED_PROXIES", ""))
TRUSTED_PROXIES = [ip_network(proxy, strict=False) for proxy in _PROXIES]
_HTTPS = env.bool("CROWNHEAD_HTTPS", False)
if _HTTPS and not TRUSTED_PROXIES:
    raise ImproperlyConfigured(
        "CROWNHEAD_HTTPS needs CROWNHEAD_TRUSTED_PROXIES, the address of the proxy that ends TLS."
    )
# For links in mail. If it is still empty, `serve` sets it to the address that it prints.
_ADDRESSES = (f"https://{host.lstrip('.')}" for host in _HOSTS if _HTTPS and host != "*")
SITE_URL = env.str("CROWNHEAD_SITE_URL", next(_ADDRESSES, "")).rstrip("/")
SESSION_COOKIE_SECURE = _HTTPS
CSRF_COOKIE_SECURE = _HTTPS
SECURE_SSL_REDIRECT = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
# These two ask for `includeSubDomains` and `preload`, which would bind the owner's other sites too.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REDIRECT_EXEMPT = ["^healthz$"]

FORM_MAX_BYTES = 128 * 1024
# For the paths that take PDN alone: a file of 50 MB, with room for the form around it.
PDN_PATHS = ("/import/", "/library/")
PDN_MAX_BYTES = 51 * 1024 * 1024
# For pasted text. A file larger than this waits on disk.
DATA_UPLOAD_MAX_MEMORY_SIZE = 13 * 1024 * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE

INSTALLED_APPS = [
    "site_config",  # Before daphne, whose runserver it extends.
    "pages",
    "games",
    "games.bots",
    "games.desk",
    "games.study",
    "games.tournaments",
    "daphne",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "accounts",  # After allauth, whose sections of the admin it replaces.
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "site_config.screening.ScreeningMiddleware",
    "site_config.resubmission.ResubmissionMiddleware",
    "accounts.identity.session_cookie.SiteSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.identity.tokens.TokenMiddleware",
    "accounts.preferences.reader.middleware",
    "games.offline.signing_out.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.identity.adapter.SignInLockMiddleware",
    "site_config.health.DatabaseDownMiddleware",
]

CSRF_FAILURE_VIEW = "site_config.errors.csrf_failure"
ROOT_URLCONF = "site_config.urls"
ASGI_APPLICATION = "site_config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "games.templatetags.sides",
                "site_config.templatetags.dates",
                "site_config.templatetags.form_ids",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "site_config.context.site",
            ],
        },
    },
]

SQLITE_PATH = DATA_DIR / "crownhead.sqlite3"
DATABASES = {
    "default": backends.postgresql(env.db_url()) if "DATABASE_URL" in env else backends.sqlite(SQLITE_PATH)
}
REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS = backends.channel_layers(REDIS_URL)
CACHES = backends.caches(REDIS_URL)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
# Sites on one host share its cookies, whatever their ports. The servers of one site agree on this.
COOKIE_SUFFIX = hashlib.sha256(f"{SECRET_KEY} {DATABASES['default']['NAME']}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"sessionid_{COOKIE_SUFFIX}"
# A guest's games hang on this cookie.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.identity.passwords.MinimumLengthValidator"},
    {"NAME": "accounts.identity.passwords.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.identity.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.identity.forms.LoginForm",
    "signup": "accounts.identity.forms.SignupForm",
    "add_email": "accounts.identity.forms.ChangeEmailForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
SIGN_IN_LOCK_MINUTES = 5
# allauth's own rates for an address would stop a class that signs up together.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "200/m/ip,500/h/ip",
    "login": "240/m/ip",
    "login_failed": f"120/m/ip,5/{SIGN_IN_LOCK_MINUTES}m/key",
}
MFA_ADAPTER = "accounts.identity.staff.SecondFactorAdapter"
# The site may have no mail with which to confirm one. Only staff are offered a second factor.
MFA_ALLOW_UNVERIFIED_EMAIL = True
# A code from the half minute before or after is taken too, since clocks drift.
MFA_TOTP_TOLERANCE = 1

MAIL_IS_SET_UP = "CROWNHEAD_EMAIL_URL" in env
_MAIL = env.email_url("CROWNHEAD_EMAIL_URL", "dummymail://")
EMAIL_BACKEND = _MAIL["EMAIL_BACKEND"]
EMAIL_HOST = _MAIL["EMAIL_HOST"] or ""
EMAIL_USE_TLS = _MAIL.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _MAIL.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _MAIL["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _MAIL.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _MAIL.get("EMAIL_HOST_PASSWORD") or ""
# RFC 5321, 4.5.3.2.6. A client that gives up sooner sends again what the server has already taken.
EMAIL_TIMEOUT = 10 * 60
OWNER_EMAIL = env.str("CROWNHEAD_OWNER_EMAIL", "")
DEFAULT_FROM_EMAIL = env.str("CROWNHEAD_FROM_EMAIL", OWNER_EMAIL or "crownhead@localhost")
# Origins that may be sent pushes, besides the browsers' own services.
PUSH_SERVICES = [origin.rstrip("/") for origin in environment.words(env.str("CROWNHEAD_PUSH_SERVICES", ""))]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "cache" / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "site_config.static_files.ModuleStorage"},
}

RECOVERY_SCRIPT = inline_scripts.read(ASSETS_DIR / "static" / "js" / "recovery.js")
FIRST_PAINT_SCRIPT = inline_scripts.read(ASSETS_DIR / "static" / "js" / "settings" / "first-paint.js")
DOUBLE_TAP_SCRIPT = inline_scripts.read(ASSETS_DIR / "static" / "js" / "double-tap.js")
_INLINE_SCRIPTS = (RECOVERY_SCRIPT, FIRST_PAINT_SCRIPT, DOUBLE_TAP_SCRIPT)
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, *map(inline_scripts.policy_source, _INLINE_SCRIPTS)],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

LANGUAGE_CODE = "en"
LOCALE_PATHS = [ASSETS_DIR / "locale"]
_TRANSLATED = sorted(to_language(path.parent.name) for path in LOCALE_PATHS[0].glob("*/LC_MESSAGES"))
LANGUAGES = [(code, code) for code in (LANGUAGE_CODE, *_TRANSLATED)]
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "site_config.logs.DiscreetFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line"},
        "count": {"class": "games.upkeep.readings.ErrorCounter", "level": "ERROR"},
    },
    "root": {"handlers": ["console", "count"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # These would repeat an outage every second. The site reports it once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
    },
}
