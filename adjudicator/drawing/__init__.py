"""The one drawing of the boards, for the board page, the replay page and a mail's maps.

Every shape is written once, in templates/board/shapes.svg. This package works out where the ground's shapes
lie for a rule set. A browser gets both from `art`, and `raster` makes a PNG of them.
"""
