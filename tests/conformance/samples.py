"""Where the sample mails are that were once misread."""

import os
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
MISREAD = Path(os.environ.get("TITAN_MISREAD_SAMPLES") or PROJECT.parent / "shared/mail/misread")
