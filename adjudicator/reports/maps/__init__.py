"""Pictures of the masterboard and of a battleland, drawn from one seat's view to be read on a phone.

`geometry` and `colours` are plain numbers, for anything else that draws the boards.
"""

from adjudicator.reports.maps.battle import battle_map
from adjudicator.reports.maps.canvas import Picture
from adjudicator.reports.maps.masterboard import masterboard_map
