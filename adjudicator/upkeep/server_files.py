"""The files that put a judge on a server: systemd's service, its password file and Caddy's site."""

import getpass
import json
import sys
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

from adjudicator.config import Config
from adjudicator.web.limits import KEEP_ALIVE_SECONDS

PASSWORD_FILE = "password.env"
_PASSWORD = "# Read by the service. The password goes between the quotes.\nADJUDICATOR_PASSWORD=''\n"


def render(template: str, **values: object) -> str:
    templates = Environment(
        loader=PackageLoader("adjudicator.templates", ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["toml"] = json.dumps  # the same, for ASCII text and lists of it
    templates.filters["unit_path"] = _unit_path
    templates.filters["unit_word"] = lambda path: json.dumps(_unit_path(path), ensure_ascii=False)
    return templates.get_template(template).render(**values)


def server_files(config: Config, config_path: Path) -> dict[str, str]:
    """By name. The service runs this very installation, as this user, on this config."""
    path = config_path.resolve()
    service = render(
        "adjudicator.service.j2",
        user=getpass.getuser(),
        python=sys.executable,
        config=path,
        password_file=path.with_name(PASSWORD_FILE),
    )
    files = {PASSWORD_FILE: _PASSWORD, "adjudicator.service": service}
    if config.web and (url := urlsplit(config.web.url)).scheme == "https":
        files["Caddyfile"] = render(
            "Caddyfile.j2",
            site=url.netloc,
            path=url.path.rstrip("/"),
            listen=config.web.listen,
            keep_alive=KEEP_ALIVE_SECONDS,
        )
    return files


def _unit_path(path: object) -> str:
    return str(path).replace("%", "%%")
