"""Excel and OpenDocument workbooks: every sheet is a table."""

import datetime
import io
import zipfile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from pf_tracker.errors import Refused
from pf_tracker.importing.entries import Entry, Found
from pf_tracker.importing.formats.random_tables import read_random_tables
from pf_tracker.importing.formats.tables import Row, read_table
from pf_tracker.importing.labels import Labels
from pf_tracker.text import listed

_MOST_UNPACKED_BYTES = 200 * 2**20
_MOST_CELLS = 5_000_000


def read_workbook(labels: Labels, data: bytes) -> Found:
    found, passed_over = Found(), []
    for sheet, rows in _sheets(data).items():
        table = read_table(labels, rows)
        found.entries += table.entries
        found.headings += table.headings
        found.lack = found.lack or table.lack
        random_tables = read_random_tables(labels, rows, sheet)
        found.tables += random_tables
        if table.headings and not table.lack and not random_tables:
            problem = f"its headings, {listed(table.headings[0].names, 4)}, lack Name or {labels.key_title}."
            passed_over.append(Entry(f"sheet {sheet}", "", problem=problem))
    if found.entries:
        found.entries += passed_over
    return found


def _sheets(data: bytes) -> dict[str, list[Row]]:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
                    raise Refused(f"it unpacks to more than the limit of {_MOST_UNPACKED_BYTES // 2**20} MB.")
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return {name: _rows(workbook, name) for name in workbook.sheet_names}
    except PasswordError:
        raise Refused("the workbook has a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise Refused(f"not a workbook that can be read ({error}). Save the sheet as CSV.") from None


def _rows(workbook: CalamineWorkbook, name: str) -> list[Row]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.height * sheet.width > _MOST_CELLS:
        raise Refused(f"sheet {name} spans more than the limit of {_MOST_CELLS:,} cells.")
    numbered = enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
    return [Row(f"sheet {name}, row {number}", list(map(_text, cells))) for number, cells in numbered]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return f"{value:%Y-%m-%d}" if isinstance(value, datetime.date) else str(value).strip()
