from site_config.screening import LONGEST  # noqa: F401
