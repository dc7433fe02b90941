"""A mail's pictures of the masterboard and of a battleland, from one seat's view, to be read on a phone.

They only say what stands where. `adjudicator.drawing` has the shapes, which the board page shares.
"""

from adjudicator.reports.maps.battle import battle_map
from adjudicator.reports.maps.marks import Picture
from adjudicator.reports.maps.masterboard import masterboard_map
