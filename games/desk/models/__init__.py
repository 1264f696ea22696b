from games.desk.models.cases import About, Action, Case, Complaint, Measure, Report
from games.desk.models.figures import DailyTotals
from games.desk.models.signs import Examination

__all__ = ["About", "Action", "Case", "Complaint", "DailyTotals", "Examination", "Measure", "Report"]
