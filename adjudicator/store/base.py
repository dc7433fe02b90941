"""The base class of every table."""

from sqlmodel import SQLModel


class TableRow(SQLModel):
    # SQLModel never validates a table's rows, and building a validator would import all of `late_types`.
    model_config = SQLModel.model_config | {"defer_build": True}
