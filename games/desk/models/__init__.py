from games.desk.models.figures import DailyTotals

__all__ = ["DailyTotals"]
