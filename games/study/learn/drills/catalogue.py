from games.study.learn.drills import by_slug

__all__ = ["by_slug"]
