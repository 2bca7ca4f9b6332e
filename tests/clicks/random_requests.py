"""The requests that a person could make of a scene, with random choices filled in."""

from base64 import b64encode

import crazy8_widget as c8
from crazy8_widget.language.choice import languages

# How often each action is taken when it is on offer, if that is not 1.
WEIGHTS = {
    "move": 6,
    "uncover": 8,
    "undo": 2,
    "back": 2,
    "setting": 3,
    "resume": 4,
    "again": 2,
    "replay": 2,
    "comment": 3,
    "take": 3,
    "practise": 3,
    "answer": 4,
    "next": 4,
    "hint": 0.6,
    "clear": 0.2,
    "download_page": 0.2,
    "language": 0.2,
}


def random_request(scene, source):
    """Return a request that the scene's buttons could send."""
    actions = [action for action in scene["actions"] if _has_button(scene, action)]
    actions.append("language")
    [action] = source.choices(actions, [WEIGHTS.get(each, 1) for each in actions])
    fill_in = _FIELDS.get(action)
    fields = fill_in(scene, source) if fill_in else {}
    return {"action": action, **fields}


def next_move(scene, source):
    """Return the request that takes a table's game on, or None if there is none."""
    if scene["cover"]:
        return {"action": "uncover"}
    if scene["offer"]:
        return {"action": "move", **_move(scene, source)}
    return None


def _has_button(scene, action):
    """Return whether the page has a button for an action that Python offers."""
    if action == "move":
        return bool(scene["offer"])
    if action == "uncover":
        return bool(scene["cover"])
    if action == "setting":
        return bool(scene["settings"])
    if action == "resume":
        return bool(scene["saved"])
    if action == "take":
        return scene["frames"][0]["turn"] is not None
    return True


def _move(scene, source):
    offer = scene["offer"]
    plays = [play for plays in offer["cards"].values() for play in plays]
    moves = [play["move"] for play in plays]
    moves += [play["announced"] for play in plays if play["announced"]]
    if offer["may_draw"]:
        moves.append("draw")
    if offer["may_pass"]:
        moves.append("pass")
    return {"move": source.choice(moves), "draw_on": source.random() < 0.7}


def _deal(scene, source):
    limits = scene["ending"]["hand_limits"] if scene["ending"] else []
    if limits and source.random() < 0.5:
        return {"hand_limit": source.choice(limits)}
    return source.choice([{}, {}, {"number": str(source.randrange(3))}])


def _setting(scene, source):
    form = scene["settings"]
    seat = source.randrange(len(form["seats"]))
    if source.random() < 0.1:
        return {"name": "name", "seat": seat, "value": source.choice(["", f"Zoë {seat}"])}
    seat_menu = form["seats"][seat]["menu"]
    if seat_menu and source.random() < 0.2:
        return {**_another_option(seat_menu, source), "seat": seat}
    menus = source.choice([form["menus"], form["menus"], form["rules"]])
    return _another_option(source.choice([m for m in menus if len(m["options"]) > 1]), source)


def _another_option(menu, source):
    values = [option["value"] for option in menu["options"] if option["value"] != menu["value"]]
    return {"name": menu["name"], "value": source.choice(values)}


def _any_seat(scene, source):
    return {"seat": source.randrange(len(scene["seating"]["names"]))}


def _game_number(scene, source):
    if scene["kind"] == "history":
        return {"number": source.choice([1, source.randint(1, scene["count"])])}
    return {"number": source.randint(1, scene["games"]["count"])}


def _take(scene, source):
    """Return the fields of Play from here or, in a review, of a move to try."""
    frame = source.choice([frame for frame in scene["frames"] if frame["turn"] is not None])
    fields = {"step": frame["step"], "one_seat": source.random() < 0.5}
    review = scene["review"]
    if review and review["choices"][frame["step"]]:
        move = source.choice(review["choices"][frame["step"]])["play"]
        return {**fields, "seat": review["seat"], "move": move}
    return fields | _any_seat(scene, source)


def _comment(scene, source):
    text = source.choice(["", "Why?", f"Note {source.randrange(100)}\n\n<b>é</b> # record"])
    step = source.choice([len(scene["frames"]) - 1, source.randrange(len(scene["frames"]))])
    return {"step": step, "text": text, "one_seat": source.random() < 0.5}


def _upload(scene, source):
    logs = [c8.Game(c8.Rules(players=players), seed=1).log for players in (8, 2)]
    data = "\n".join(str(log.annotate(0, "Hidden")) for log in logs).encode()
    return {"name": "two.c8", "size": len(data), "at": 0, "data": b64encode(data).decode()}


def _answer(scene, source):
    if scene["options"]:
        return {"answer": source.randrange(len(scene["options"]))}
    hand = scene["frame"]["hands"][scene["seating"]["seat"]]
    return {"answer": [card for card in hand if source.random() < 0.5]}


_FIELDS = {
    "move": _move,
    "deal": _deal,
    "setting": _setting,
    "again": lambda scene, source: {"seats_on": source.randrange(2)},
    "resume": lambda scene, source: {"file": source.choice(scene["saved"][:3])["file"]},
    "review": lambda scene, source: {"seat": source.choice(scene["ending"]["people"])},
    "review_seat": _any_seat,
    "open": _game_number,
    "list": _game_number,
    "review_game": _game_number,
    "take": _take,
    "comment": _comment,
    "upload": _upload,
    "answer": _answer,
    "language": lambda scene, source: {"code": source.choice(languages())},
}
