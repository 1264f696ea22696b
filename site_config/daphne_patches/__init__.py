"""Every change that we make to daphne, each with its reason.

They override the internals of daphne and Twisted, so daphne is pinned. To raise the pin, run
`./scripts/test --all`.
"""

from site_config.daphne_patches.server import SiteServer, endpoint

__all__ = ["SiteServer", "endpoint"]
