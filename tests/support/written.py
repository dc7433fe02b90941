"""Files of mails, each on a line with what it means."""

from pathlib import Path


def mails_in(beside, name):
    lines = Path(beside).with_name(name).read_text().splitlines()
    cases = (line.split(" => ") for line in lines if line and not line.startswith("#"))
    return [(text.replace(" / ", "\n"), meant) for text, meant in cases]
