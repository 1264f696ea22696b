from accounts.glicko import *  # noqa: F403
