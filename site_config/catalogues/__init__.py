"""Each language's catalogue, `locale/<code>/LC_MESSAGES/django.po`. Babel does gettext's work."""
