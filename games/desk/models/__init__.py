from games.desk.models.cases import About, Action, Case, Complaint, Measure, Report
from games.desk.models.figures import DailyTotals

__all__ = ["About", "Action", "Case", "Complaint", "DailyTotals", "Measure", "Report"]
