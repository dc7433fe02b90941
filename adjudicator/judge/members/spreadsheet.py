"""A list of people in a spreadsheet's CSV: finds its columns, and names every fault in its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from adjudicator import plain_text
from adjudicator.addresses import mailbox, valid_address
from adjudicator.errors import OperatorError, file_errors
from adjudicator.judge.members import lookup, names
from adjudicator.judge.open_game import Context
from adjudicator.rules import Refusal

MOST_BYTES = 2_000_000
MOST_ROWS = 10_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WHOSE = r"(?:your|player|member|entrant)?s?"
# Headings are compared without capitals, spaces and punctuation.
_HEADINGS = {
    "address": re.compile(rf"{_WHOSE}(?:e?mail(?:add?ress?e?)?|email1value)"),
    "name": re.compile(rf"{_WHOSE}(?:full|display)?name"),
    "player": re.compile(r"(?:player|member|entrant)s?"),
    "first": re.compile(r"(?:first|given|fore)name|first"),
    "last": re.compile(r"(?:last|family|sur)name|last"),
}
_NAME_PARTS = (("first", "last"), ("name", "last"), ("first", "name"), ("name",), ("player",), ("first",))
"""The columns that make up a name. The first that the file has decides."""
_HAS_ADDRESS = re.compile(r"\w@\w")


@dataclass(frozen=True)
class Listed:
    """One person in the file."""

    row: int
    """As the spreadsheet numbers it."""
    name: str
    """Empty if the row gives none."""
    address: str
    cells: dict[str, str]
    """The whole row, by its headings in lower case without spaces or punctuation."""


@dataclass(frozen=True)
class _Columns:
    headings: list[str]
    name: list[int]
    address: int | None


def read(context: Context, path: Path, members_by_name: bool = False) -> list[Listed]:
    """Everybody in the file, once each, or an error that lists all its faults.

    With `members_by_name`, a row without an address stands for the member of that name.
    """
    rows = _rows(path)
    columns, body = _layout(path, rows, members_by_name)
    listed: dict[str, Listed] = {}
    faults = []
    for number, cells in body:
        try:
            found = _person(context, number, cells, columns, members_by_name)
        except OperatorError as fault:
            faults += [f"Row {number}: {line}" for line in str(fault).splitlines()]
            continue
        first = listed.setdefault(mailbox(found.address), found)
        if found.name and not first.name:
            listed[mailbox(found.address)] = found
        elif found.name and found.name.casefold() != first.name.casefold():
            faults.append(f"Row {number}: {found.name} has the mailbox of {first.name}, in row {first.row}.")
    if faults:
        raise OperatorError("\n  ".join([f"Nothing was taken from {path}. Put these right first:", *faults]))
    if not listed:
        raise OperatorError(f"{path} lists nobody.")
    return list(listed.values())


def _rows(path: Path) -> dict[int, list[str]]:
    """By number, the rows that are not empty."""
    text = _text(path)
    lines = text.splitlines()
    votes = Counter(x for line in lines for x in ",;\t|" if x in re.sub(r'"[^"]*"', "", line))
    # A name may hold a comma, so another separator that is in as many lines is the real one.
    separator = max("\t;|,", key=lambda x: votes[x] * (0.6 if x == "," else 1)) if votes else ","
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows: dict[int, list[str]] = {}
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cleaned := [plain_text.clean(cell) for cell in cells]):
                rows[number] = cleaned
            if len(rows) > MOST_ROWS:
                raise OperatorError(f"{path} has more than {MOST_ROWS:,} rows.")
    except csv.Error as error:
        raise OperatorError(
            f"In {path}, check the quotation marks from row {number + 1} on: {error}."
        ) from None
    return rows


def _text(path: Path) -> str:
    with file_errors(f"read {path}"), path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise OperatorError(f"{path} is larger than {MOST_BYTES // 10**6} MB.")
    if content.startswith(_WORKBOOKS):
        raise OperatorError(f'{path} is a workbook. Save its sheet as "CSV UTF-8".')
    text = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=10).best()
    if text is None:
        raise OperatorError(f'{path} is not text that the judge can read. Save it as "CSV UTF-8".')
    return str(text)


def _layout(
    path: Path, rows: dict[int, list[str]], members_by_name: bool
) -> tuple[_Columns, list[tuple[int, list[str]]]]:
    """The columns, and the rows of people. Titles above the headings, and repeated headings, are left out."""
    numbered = list(rows.items())
    with_address = (n for n, cells in numbered if any(map(_HAS_ADDRESS.search, cells)))
    first_address = next(with_address, None)
    known = {number: count for number, cells in numbered if (count := len(_kinds(cells)))}
    # A title may hold an address, so a row with two known headings is the header wherever it stands.
    above = (n for n in known if known[n] > 1 or first_address is None or n < first_address)
    header = max(above, key=known.__getitem__, default=0)
    if header and any(number < header and _is_entry(cells, rows[header]) for number, cells in numbered):
        raise OperatorError(f"In {path}, the headings in row {header} have to be above all the people.")
    headings = [_key(cell) for cell in rows.get(header, ())]
    body = [(n, cells) for n, cells in numbered if n > header and list(map(_key, cells)) != headings]
    kinds = _kinds(rows.get(header, ()))
    if twice := next((found for kind, found in kinds.items() if len(found) > 1 and kind != "player"), None):
        both = " and ".join(repr(rows[header][x]) for x in twice)
        raise OperatorError(f"{path} has the columns {both}. Rename the one that is not to be used.")
    filled = sorted({x for _, cells in body for x, cell in enumerate(cells) if re.search(r"[^\W\d]", cell)})
    addresses = kinds.get("address") or [
        x for x in filled if any(_HAS_ADDRESS.search(_cell(cells, x)) for _, cells in body)
    ]
    parts = next((parts for parts in _NAME_PARTS if kinds.keys() >= set(parts)), ())
    name = [kinds[part][0] for part in parts] or [x for x in filled if x not in addresses]
    if body and (len(addresses) > 1 or not (addresses or members_by_name)):
        raise OperatorError(f'{path} needs one column of mail addresses. Give it the heading "Email".')
    if len(name) > 1 and not parts:
        raise OperatorError(f'In {path}, it is not clear which column has the names. Head it "Name".')
    return _Columns(headings, name, addresses[0] if addresses else None), body


def _is_entry(cells: Sequence[str], header: Sequence[str]) -> bool:
    return any(valid_address(_cell(cells, x)) for x in _kinds(header).get("address", ()))


def _kinds(cells: Sequence[str]) -> dict[str, list[int]]:
    """The columns whose headings are known, by what they hold."""
    found = {
        kind: [x for x, cell in enumerate(cells) if heading.fullmatch(_key(cell))]
        for kind, heading in _HEADINGS.items()
    }
    return {kind: columns for kind, columns in found.items() if columns}


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _person(
    context: Context, number: int, cells: list[str], columns: _Columns, members_by_name: bool
) -> Listed:
    """An error has a line for each fault of the row."""
    parts = [_cell(cells, x) for x in columns.name]
    whole = (x for x in parts if len(x.split()) > 1 and set(x.split()) >= set(" ".join(parts).split()))
    name = next(whole, " ".join(parts).strip())  # a column "Name" may hold a part, or all of it
    written = _cell(cells, columns.address)
    if named := re.fullmatch(r"([^<>@]*)<([^<>]*)>", written):
        name, written = name or named[1].strip(' "'), named[2].strip()
    address = written.lower().removeprefix("mailto:").rstrip(",;")
    by_heading = dict(zip(columns.headings, cells, strict=False))
    if members_by_name and name and not address:
        return Listed(number, "", lookup.address_of(context.session, name), by_heading)
    faults = []
    if not address:
        faults.append(f"{name!r} has no address." if name else "There is no name and no address.")
    elif not valid_address(address) or "." not in address.partition("@")[2]:
        faults.append(f"{written!r} is not one mail address.")
    elif address == context.config.address:
        faults.append("That is the judge's own address.")
    try:
        # An export puts an apostrophe before what would be a formula.
        name = re.sub(r"^'(?=[-=+@])", "", name)
        name = names.checked(name, context.config.name) if name.lower() not in ("", address) else ""
    except Refusal as refusal:
        faults.append(f"{name[:80]!r}: {refusal.text}")
    if faults:
        raise OperatorError("\n".join(faults))
    return Listed(number, name, address, by_heading)
