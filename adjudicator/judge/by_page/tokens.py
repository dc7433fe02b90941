"""The tokens that open the board page: a link in each report, and one for each tab that a link has opened."""

from datetime import timedelta

from sqlmodel import col, delete, select, update

from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.keys import new_token
from adjudicator.store.games import BoardLink, BoardTab, Member

LONGEST_IDLE = timedelta(hours=12)
MOST_TABS = 20


def new_link(game: OpenGame, member: Member, moment: str, since: int) -> str:
    """The page's URL for a report, or "" if the member gets no links. Links of other moments go stale."""
    if not member.settings.board:
        drop_all(game, member)  # or `set board on` would bring them back
    if not (game.context.board_url and member.settings.board):
        return ""
    earlier = (col(BoardLink.member_id) == member.id, ~col(BoardLink.stale), col(BoardLink.moment) != moment)
    game.session.exec(update(BoardLink).where(*earlier).values(stale=True))
    token = new_token()
    game.session.add(
        BoardLink(token=token, member_id=member.id, generation=member.generation, moment=moment, since=since)
    )
    return f"{game.context.board_url}#{token}"


def drop_all(game: GameRows, member: Member) -> None:
    for table in (BoardLink, BoardTab):
        game.session.exec(delete(table).where(col(table.member_id) == member.id))


def holder(context: Context, token: BoardLink | BoardTab | None) -> Member | None:
    """The token's member, or None if it is dead. A stale link has a member, who can be mailed a fresh one."""
    if not token or (isinstance(token, BoardTab) and context.now - token.used_at > LONGEST_IDLE):
        return None
    member = context.session.get_one(Member, token.member_id)
    alive = member.address and member.generation == token.generation and member.settings.board
    return member if alive else None


def new_tab(context: Context, member: Member) -> str:
    own = select(BoardTab).where(BoardTab.member_id == member.id).order_by(col(BoardTab.used_at).desc())
    for old in context.session.exec(own.offset(MOST_TABS - 1)).all():
        context.session.delete(old)
    tab = BoardTab(token=new_token(), member_id=member.id, generation=member.generation, used_at=context.now)
    context.session.add(tab)
    return tab.token
