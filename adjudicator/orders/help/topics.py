"""What each order is for, with examples: the material of help, legends and mistakes."""

from adjudicator.orders.help import club
from adjudicator.orders.help.topic import ANY_TIME, EVERYONE, Topic, command
from adjudicator.orders.parsed import Role


def topic_named(word: str, role: Role | None = None) -> Topic | None:
    """The role's own topic, if it has one for that word."""
    own = next((x for x in TOPICS if role in x.roles and word in (x.name, *x.also)), None) if role else None
    return own or _BY_WORD.get(word) or _BY_WORD.get(word.removesuffix("s"))


_TURN, _ENGAGED, _BATTLE, _AHEAD = "Your turn", "Engagements", "Battles", "Orders given ahead"
_OWN, _TWINS = "Your own move", "Titan Twins"
_SEATS: tuple[Role, ...] = ("player", "gm")


TOPICS = (
    Topic(
        "split",
        _TURN,
        {
            "split Rd01 into Rd03: Ogre Ogre": "move these characters to a new legion",
            "split Rd01: Centaur Centaur": "the same, under any free marker",
        },
        "Split before you roll. The opening four and four is a split too.",
    ),
    Topic("roll", _TURN, {"roll": "end your splits and roll for movement"}),
    Topic("mulligan", _TURN, {"mulligan": "roll again, once, on your first turn"}),
    Topic(
        "move",
        _TURN,
        {
            "move Rd01 to 42": "move a legion",
            "move Rd01 to 42 side left": "attack from that side: left, right or bottom",
            "move Rd02 to 105 muster Lion": "move, and muster there",
            "move Rd01 muster best": "move to its only destination, and muster",
            "move Rd01 best": "go to the best muster in reach, without attacking",
            "move C3 to D4": "move a character in battle",
        },
        also=("side",),
    ),
    Topic(
        "teleport",
        _TURN,
        {"teleport Rd01 to 300 showing Angel": "teleport, showing that lord"},
        'It also takes "side" and "muster", as a move does.',
        ("showing",),
    ),
    Topic(
        "muster",
        _TURN,
        {
            "muster Rd01 Troll": "muster, showing what gives away least",
            "muster Rd01 Troll with Ogre": "muster, showing these",
            "muster Rd01 best": "take the most valuable",
            "muster Rd01 none": "take nothing for this legion",
            "muster none": "take nothing for all the rest",
        },
        "Musters given among your moves are held until the muster phase.",
        ("best", "none", "recruit"),
    ),
    Topic("engage", _ENGAGED, {"engage 42": "settle this engagement next"}, "Several lines set the order."),
    Topic("flee", _ENGAGED, {"flee": "give up the legion; the attacker scores half"}),
    Topic("fight", _ENGAGED, {"fight": "stand and fight"}),
    Topic("concede", _ENGAGED, {"concede": "give up the legion; the enemy scores in full"}),
    Topic(
        "propose",
        _ENGAGED,
        {
            "propose Rd01 wins losing Ogre Ogre": "offer terms",
            "propose both die": "offer that both legions are lost",
            "accept": "take the terms that your report shows",
            "reject": "turn the terms down",
        },
        also=("accept", "reject", "terms"),
    ),
    Topic(
        "enter",
        _BATTLE,
        {
            "enter Ogre at C1": "bring a character on, ending its move there",
            "enter Cyclops at B2 B3 A3": "bring on three of a kind",
            "abandon Ogre": "leave a character outside, to die",
        },
        "A defender who enters has chosen to fight. A maneuver's moves may be written in any order.",
        ("abandon",),
    ),
    Topic(
        "hold", _BATTLE, {"hold": "move nobody", "hold Rd02": "leave this legion where it is"}, also=("stay",)
    ),
    Topic(
        "summon",
        _BATTLE,
        {
            "summon Angel from Rd02 at A1": "summon into the battle",
            "summon Angel from Rd02": "summon after a win",
            "summon none": "do not summon",
        },
        "It may be sent ahead, from the attacking move on, and waits for the offer.",
    ),
    Topic(
        "reinforce",
        _BATTLE,
        {
            "reinforce Lion at A1": "muster into the battle",
            "reinforce Lion with Centaur at A1": "the same, showing these",
            "reinforce Lion": "muster after a win",
            "reinforce none": "do not reinforce",
        },
    ),
    Topic(
        "strike",
        _BATTLE,
        {
            "strike D4 at E3": "strike or rangestrike",
            "strike D4 at E3 or E4": "strike the first that it can",
            "strike D4 at E3 needing 6 with 6 dice carry E4 D5": "strike more weakly, so as to carry",
        },
        'Name a character by its hex, or by name if only one fits. "shoot" is the same as "strike".',
        ("shoot", "rangestrike", "needing", "attack"),
    ),
    Topic(
        "carry",
        _BATTLE,
        {"carry E4 D5": "carry spare hits to these, in this order", "carry none": "let the spare hits go"},
    ),
    Topic(
        "maneuver",
        _BATTLE,
        {
            "strike back:": "your strike-backs follow",
            "maneuver:": "your battle moves follow",
            "strikes:": "your strikes follow",
        },
        "These headings divide a mail. Without them, a character's first strike is its strike-back if it "
        "owes one.",
        ("manoeuvre", "strikes", "strike-back", "heading"),
    ),
    Topic(
        "acquire",
        _BATTLE,
        {
            "acquire Angel": "take the Angel that your score has earned",
            "acquire Archangel Angel": "take several",
            "acquire none": "take none",
        },
    ),
    Topic("take", _TWINS, {"take 2": "ask for 1, 2 or 3 of your partner's legions"}),
    Topic("give", _TWINS, {"give Rd03 Rd05": "hand these legions to your partner"}),
    Topic(
        "done",
        _OWN,
        {"done": "end your moves, your maneuver or your strikes"},
        'It passes up a carry that "auto carry" does not take, but never a muster, an Angel, a summons or a '
        "reinforcement.",
    ),
    Topic(
        "sheet",
        _OWN,
        {"as on the sheet": "give the orders on the sheet of the report that you reply to"},
        'Its # lines are left out. In "as on the sheet, but move Rd01 to 42", the move replaces the '
        "sheet's line for that legion, or is added if there is none.",
    ),
    Topic(
        "undo",
        _OWN,
        {
            "undo": "take back the last step that you typed",
            "undo all": "take back all that can be taken back",
        },
        "Nothing can be undone once dice have fallen, something hidden was shown or play has passed on.",
    ),
    Topic("preview", _OWN, {"preview": "as the first line: check the mail and change nothing"}, roles=_SEATS),
    Topic(
        "plan",
        _AHEAD,
        {
            "plan\nroll\nif roll 3: move Rd01 to 42 muster Troll\nif roll 3: done\nend": "for your next turn",
            "cancel plan": "drop your plan",
        },
        "A plan replaces an earlier one, and runs at once if your turn is waiting at its very start. It "
        "stops and asks you if a step has become illegal, a target has left, or a move would start an "
        "engagement that you could not foresee. An attack on you drops it.",
        ("cancel", "end"),
    ),
    Topic(
        "if",
        _AHEAD,
        {
            "if roll 1, 4: move Rd01 to 42": "only on these movement rolls",
            "if E3 slain: strike D4 at E4": "only if that character has fallen",
            "if E3 stands: strike D4 at E3": "only if it has not",
        },
        'A condition alone on its line holds down to the next "if", "else" or "end if".',
        ("slain", "stands", "else"),
    ),
    Topic(
        "auto",
        _AHEAD,
        {
            "auto roll": "roll for me unless a legion is seven high",
            "auto muster": "take the best muster where I order none",
            "auto acquire": "take the Angels that are due",
            "auto summon": "summon the best Angel whenever I may",
            "auto reinforce": "take the best reinforcement whenever I may",
            "auto carry": "carry when only one enemy can take the hits (on at first)",
            "auto strike": "let the captain make the strikes that I leave open",
            "auto flee Rd05 over 2x": "flee from an attacker worth more than twice as much",
            "auto flee all over 1.5x": "the same for every legion",
            "auto battle": "let the captain fight the present battle",
            "auto battle Rd05": 'let it fight that legion\'s battles, or those of "all"',
            "auto battle over 2x": "let it fight uneven battles that have no Titan of mine",
            "auto roll off": "end a standing order",
        },
        'Standing orders hold until you change them. "status" lists them. Straight after an attacking move, '
        '"auto battle" is for that one battle.',
        ("standing", "battle"),
    ),
    Topic("status", ANY_TIME, {"status": "get the present report"}, roles=_SEATS),
    Topic(
        "history", ANY_TIME, {"history": "see what has happened", "history 12": "see turn 12"}, roles=_SEATS
    ),
    Topic("help", ANY_TIME, {"help": "list the orders", "help confirm": "explain one"}, roles=EVERYONE),
    Topic(
        "rule",
        ANY_TIME,
        {
            "rule 7.6": "quote a rule",
            "rule H5.2": "quote a hazard rule",
            "rule house": "quote the house rules",
        },
        roles=_SEATS,
    ),
    Topic("map", ANY_TIME, {"map": "see the masterboard", "map Marsh": "see a battleland"}, roles=_SEATS),
    Topic("chart", ANY_TIME, {"chart": "see what musters what"}, roles=_SEATS),
    Topic("show", ANY_TIME, {"show Gr01": "see all that you know of a legion"}, roles=_SEATS),
    Topic("odds", ANY_TIME, {"odds Rd01 Bu03": "see your chance and likely losses if the first attacks"}),
    Topic(
        "press",
        ANY_TIME,
        {
            "press Blue: Shall we leave each other alone?": 'write to colours, to "all" or to "gm"',
            "press all\nGood luck, everyone.\nYou will need it.\nend": "write several lines",
        },
        "Press takes its whole paragraph: leave an empty line below it. Press that holds a key is refused.",
        roles=_SEATS,
    ),
    Topic(
        "memo",
        ANY_TIME,
        {"memo Bu03 holds the Titan": "keep a private note in your reports", "memo off": "drop the note"},
    ),
    Topic(
        "away",
        ANY_TIME,
        {
            "away 2027-01-10 to 2027-01-20": "stop your clock for these days (year-month-day)",
            "away off": "you are back",
            "away 2027-01-10 to 2027-01-20 in all games": "the same, wherever you play",
        },
    ),
    Topic("appeal", ANY_TIME, {"appeal my move to 42 was legal": "ask the GM for a ruling"}),
    Topic("draw", ANY_TIME, {"draw yes": "agree to a draw", "draw no": "refuse one"}),
    Topic(
        "set",
        ANY_TIME,
        {
            "set address ann@example.org": "change your address, once confirmed",
            "set timezone Europe/Oslo": "see deadlines in this zone",
            "set reports text": "get plain text only",
            "set reports html": "get reports with maps",
            "set detail full": "be told every die of others' battles",
            "set detail brief": "be told only how they ended",
            "set updates on": "get a short mail after every turn of the others",
            "set updates off": "get mail only when it concerns you",
            "set board off": "get no links to the board page",
            "set name Ann": "be known by this name, or with off by none",
            "set address ann@example.org in all games": "move all your games",
        },
        also=("address", "timezone", "reports", "detail", "updates", "board", "name"),
        roles=_SEATS,
    ),
    Topic(
        "key",
        ANY_TIME,
        {"new key": "replace your keys, once confirmed"},
        "A reply to a report carries its key by itself. Never forward a report.",
        ("new",),
        _SEATS,
    ),
    Topic("resign", ANY_TIME, {"resign": "leave the game, once confirmed"}),
    Topic(
        "confirm",
        ANY_TIME,
        {"confirm": "say yes when the judge asks whether you mean it"},
        "A mail with a sentence that the judge cannot read does not run. The judge offers its reading "
        'instead. Reply to that very mail with "yes" or the number of a choice to run it, or with "no" to '
        "drop it. Other orders replace it.",
        ("yes", "no", "offer"),
        roles=EVERYONE,
    ),
    command(
        "because",
        {"resume because Blue is back": "give the reason for a command"},
        'A command that changes the game needs one. A line of only "because ..." serves the commands just '
        "above it.",
        ("reason",),
    ),
    command(
        "rewind",
        {
            "rewind 412": "go on from that log number, with the same dice",
            "rewind turn 12 Red": "go on from the start of that turn",
            "rewind 412 fresh dice": "go on with new dice",
        },
    ),
    command("allow", {"allow Red 17": "carry out Red's refused order 17 after all"}),
    command("place", {"place Rd01 at 42": "put a legion there", "place C3 at D4": "put a character there"}),
    command("add", {"add Troll to Rd01": "add a character from the supply"}),
    command(
        "remove",
        {"remove Ogre from Rd01": "put a character back in the supply", "remove C3": "the same, in a battle"},
    ),
    command("slay", {"slay C3": "rule a character in battle slain"}),
    command("create", {"create Rd05 at 42: Troll Troll": "make a legion from the supply"}),
    command("disband", {"disband Rd05": "put a legion back in the supply"}),
    command(
        "correct",
        {
            "correct Rd01: Titan Troll Troll": "set what a legion holds, in private",
            "correct Rd01: Troll Troll; Rd02: Titan Ogre": "the same for several of one seat",
        },
        "The other seats see your reason, the heights and the supply, but not which legions you named.",
    ),
    command("score", {"score Red 215": "set a score"}),
    command("hits", {"hits C3 2": "set a character's hits"}),
    command("dice", {"dice 6": "fix the next roll, in public", "dice 6 6 1": "fix several dice"}),
    command("uphold", {"uphold 3": "grant an appeal", "deny 3": "turn one down"}, also=("deny",)),
    command("as", {"as Red: move Rd01 to 42": "give one order for a seat"}),
    command("resend", {"resend Red": "send a seat its report again"}),
    command(
        "replace",
        {
            "replace Red with ann@example.org": "give a seat to a newcomer",
            "replace Red with captain": "give it to the computer",
        },
    ),
    command("eliminate", {"eliminate Red": "take a seat out of the game"}),
    command("extend", {"extend 2 days": "put the deadline off", "extend 12 hours": "the same, in hours"}),
    command(
        "pause",
        {"pause until 2027-01-05": "stop every clock", "resume": "start them again"},
        also=("resume",),
    ),
    command(
        "game",
        {
            "end game": "stop the game, once confirmed",
            "end game winner Red": "name its winner",
            "end game draw": "stop it as a draw",
            "end game draw between Red and Blue": "or as one among these",
        },
        "Ending a game publishes every secret.",
        ("end",),
    ),
    command("announce", {"announce Play resumes on Monday.": "write to all players"}),
    command("log", {"log": "see the public log", "log 400": "see it from that number"}),
    command(
        "peek",
        {
            "peek": "see all that is hidden",
            "peek Rd01": "see one legion",
            "peek appeal 3": "see the refusal that goes with an appeal",
            "peek position": "get it all as a position file",
        },
        "If the GM also plays, every peek is announced.",
    ),
    command("mail", {"mail Red 17": "see a message as received and as understood"}),
    command(
        "observer",
        {
            "observer add ann@example.org": "send the public story to this address",
            "observer remove ann@example.org": "stop sending it",
        },
    ),
    *club.TOPICS,
)
_BY_WORD = {word: topic for topic in reversed(TOPICS) for word in (topic.name, *topic.also)}
