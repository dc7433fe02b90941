"""The tokens that open the board page: a link in each report, and one for each tab that a link has opened."""

from sqlmodel import col, delete

from adjudicator.judge.by_page.browsers import board_address
from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.store.games import BoardLink, BoardTab, Member


def new_link(game: OpenGame, member: Member, moment: str, since: int) -> str:
    url = game.context.board_url
    return board_address(url, game.row.name) if url and member.settings.board else ""


def drop_all(game: GameRows, member: Member) -> None:
    for table in (BoardLink, BoardTab):
        game.session.exec(delete(table).where(col(table.member_id) == member.id))
