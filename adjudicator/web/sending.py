"""Send: the judge gets the draft that is on the screen, or nothing."""

from adjudicator.judge.by_page import receiving
from adjudicator.judge.by_page.drafts import MOVE, PLAN, TYPED, press_to
from adjudicator.judge.commands.anytime import MAX_PRESS
from adjudicator.judge.members import submissions
from adjudicator.orders import anytime, play
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.orders.reading.parser import parse
from adjudicator.play.preview import as_seen
from adjudicator.store.drafts import Unsent
from adjudicator.web import conversations, first_game, receipts, responses, taps
from adjudicator.web.desk import Desk, digest
from adjudicator.web.draft import try_out
from adjudicator.web.menus import menu_for, titan
from adjudicator.web.requests import Send, Trouble

_CHANGED = "Nothing was sent, because the game or your draft had changed. This is how it stands now."
_ADD_IT = "Press “Add to the draft”, and send it from there."
_REPEATED = "That had already arrived. It was carried out once."


def send(desk: Desk, request: Send) -> responses.Receipt:
    name, game, member = request.draft, desk.game, desk.member
    reader = _reader(desk, request)
    if request.revision != desk.drafts.revision(name) or not (reader or request.decision == desk.decision):
        if has_arrived(desk, request):
            return responses.Receipt(taken=True, notes=[_REPEATED])
        return responses.Receipt(taken=False, problem=_CHANGED)
    text = _press(desk, reader) if reader else _orders(desk, request)
    if not text.strip():
        raise Trouble(422, "unfit", "There is nothing to send.")
    # Only the Play panel and an offer say what they make final.
    keeps_decision = name != MOVE and not request.offer
    receipt = receiving.orders(game, member, text, request.offer, keeps_decision)
    shown = receipts.shown(receipt, game.state.view(desk.seat), game.context.reporter)
    question = game.state.view(desk.seat).question
    if name == MOVE and question and question.kind == "carry":
        # The carry's menu tells of the strikes that wait for it.
        shown.notes = receipts.dropped_strikes(receipt)
    if shown.taken:
        submissions.note_send(member, _identity(desk, request))
        if name == MOVE:
            first_game.note_send(desk)
        _clear(desk, name, tuple(shown.returned))
    return shown


def has_arrived(desk: Desk, request: Send) -> bool:
    return _identity(desk, request) in desk.member.submissions.sends


def _reader(desk: Desk, request: Send) -> str | None:
    return next((x for x in conversations.readers(desk) if press_to(x) == request.draft), None)


def _identity(desk: Desk, request: Send) -> str:
    decision = "" if _reader(desk, request) else request.decision  # press means the same in any position
    parts = request.draft, request.revision, decision, request.order, request.offer
    return digest(desk.member.handovers, *parts)


def _orders(desk: Desk, request: Send) -> str:
    if request.draft == TYPED:
        return _typed(desk)
    if request.draft not in (MOVE, PLAN):
        return request.order
    shown = taps.move(desk) if request.draft == MOVE else taps.plan(desk, 0)
    if not shown.menu.send:
        raise Trouble(422, "unfit", shown.menu.needs or "There is nothing to send.")
    return "\n".join([*(shown.lines if request.draft == MOVE else ()), *shown.menu.send.adds])


def _typed(desk: Desk) -> str:
    """The box shows neither the draft nor a warning, so it sends no play that either of them bears on."""
    text, view = "".join(desk.drafts[TYPED].lines), desk.view
    parsed = parse(text.splitlines(), writer=Writer.of(desk.seat, view))
    orders = [line.order for line in parsed.orders]
    if parsed.answer:
        orders.insert(0, play.Accept() if parsed.answer.yes else play.Reject())
    is_preview = any(isinstance(x, anytime.Preview) for x in orders)
    if is_preview or desk.hindrance or not any(isinstance(x, Playing) for x in orders):
        return text
    draft = try_out(as_seen(desk.game.state, desk.seat), desk.seat, orders)
    is_final = draft.final_order or titan.has_died(draft, desk.seat)
    button = menu_for(draft, desk.seat, None, hints=False).send if is_final else None
    if reasons := ["You have a draft that is not sent."] if desk.move.lines else button and button.warnings:
        raise Trouble(422, "unfit", f"Nothing was sent. {' '.join(reasons)} {_ADD_IT}")
    return text


def _press(desk: Desk, reader: str) -> str:
    """As a block, in which only `end` has a meaning. No line may end it early and be run as an order."""
    typed = "".join(desk.drafts[press_to(reader)].lines)
    if not (words := "\n".join(line.rstrip() for line in typed.strip().splitlines())):
        return ""
    if len(words) > MAX_PRESS:
        raise Trouble(
            422, "unfit", f"Press holds at most {MAX_PRESS:,} characters, and this has {len(words):,}."
        )
    block = f"press {reader}\n{words}\nend"
    parsed = parse(block.splitlines(), writer=Writer.of(desk.seat, desk.view))
    if [x.text for x in parsed.mistakes] == [f"press {reader}"] and not (parsed.orders or parsed.unread):
        raise Trouble(422, "unfit", parsed.mistakes[0].message)
    if parsed.doubts or parsed.passed_over or [type(x.order) for x in parsed.orders] != [anytime.Press]:
        raise Trouble(422, "unfit", 'A line that says only "end" would end the message there. Reword it.')
    return block


def _clear(desk: Desk, name: str, not_run: tuple[str, ...]) -> None:
    if name == MOVE:
        desk.drafts[name] = Unsent(leftover=not_run)
    elif name == TYPED:
        desk.drafts[name] = Unsent(("\n".join(not_run),))
    elif name:
        desk.drafts[name] = Unsent()
