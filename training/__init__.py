"""Makes all of the captain's weights from nothing, by self-play: `python -m training`."""

import os

# Self-play has a thread for each core already, and numpy's sums repeat only with a fixed number of its own.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
