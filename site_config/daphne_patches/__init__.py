"""Every change that we make to daphne, each with its reason.

They override the internals of daphne and Twisted, so daphne is pinned. To raise the pin, run
`./scripts/test --all`.
"""
