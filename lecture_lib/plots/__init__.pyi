from . import palette as palette
from .charts import bar_chart as bar_chart
from .charts import interval_chart as interval_chart
from .charts import line_chart as line_chart
from .curves import pr_and_roc as pr_and_roc
from .pictures import Picture as Picture
from .pictures import canvas as canvas
