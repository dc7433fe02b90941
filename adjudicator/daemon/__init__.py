"""Fetches mail, puts it before the judge, and sends the answers."""

from adjudicator.daemon.locks import only_daemon
from adjudicator.daemon.service import Daemon
