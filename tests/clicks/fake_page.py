"""A page that shows one widget, as js/src/bridge/ does. It checks all that it is sent."""

import json
import re

import crazy8_widget as c8
from crazy8_widget.engine.sentences.grammar import card_name
from crazy8_widget.language import use_language

# These parts of a table's scene name cards whatever the deal, as in "the queen of spades draws 5".
FIXED_PARTS = ("rules", "settings")


class Page:
    """A widget's front end. `reader` is the game and seat of whoever pressed Show my cards."""

    def __init__(self, widget, browser):
        self.widget = widget
        self.reader = None
        self.leaks = []
        self._browser = browser(widget)
        self._private = None
        self._takes_private = False
        self._in_trait = widget.get_state("scene")["scene"]
        self._checked = [self._in_trait]
        self._sent = []
        widget._send = self._hear
        widget.observe(self._check_trait, "scene")
        self._look_for_leaks(self._in_trait, is_private=False)

    @property
    def scene(self):
        """The scene that is showing: the trait's, or the private one that it stands for."""
        if self._private and self._private["revision"] == -self._in_trait["revision"]:
            return self._private
        return self._in_trait

    @property
    def session(self):
        """The session of the table that is showing, or None on another screen."""
        return getattr(self.widget._top, "session", None)

    def reload(self):
        """Forget all but the traits. Whoever reloads may be another person."""
        self._private = None
        self._takes_private = False
        self.reader = None

    def ask(self, request, revision=None):
        """Send a request, by default at the revision that is showing. Return its one answer."""
        self._takes_private = True
        if revision is None:
            revision = self.scene["revision"]
        if request["action"] == "uncover" and revision == self.scene["revision"]:
            self.reader = self.session.game, self.session.game.turn
        answer = self._browser.post({"ticket": "1", "revision": revision, **request})
        while self._sent:
            assert self._sent.pop() in reversed(self._checked), "a scene changed after its check"
        if self.session:
            self._look_for_cards(answer, is_private=True)
        return answer

    def _check_trait(self, _change):
        """Check a scene when it is made. By the time it is sent, the game may have changed."""
        scene = json.loads(json.dumps(self.widget.get_state("scene")["scene"]))
        if scene["screen"] != self._checked[-1]["screen"]:
            self.reader = None
        self._checked.append(scene)
        self._look_for_leaks(scene, is_private=False)

    def _hear(self, message, buffers=None):
        """Take a message from Python. Leaks are only noted, since the bridge catches errors."""
        message = json.loads(json.dumps(message))
        self._browser.heard.append(message)
        if scene := message.get("state", {}).get("scene"):
            self._in_trait = scene
            self._sent.append(scene)
        elif self._takes_private and (scene := message.get("content", {}).get("scene")):
            self._private = scene
            self._look_for_leaks(scene, is_private=True)

    def _look_for_leaks(self, scene, is_private):
        """Note anything in a scene that this page may not know."""
        if scene["kind"] == "table":
            parts = {key: part for key, part in scene.items() if key not in FIXED_PARTS}
            self._look_for_cards(parts, is_private)
        elif scene["kind"] == "quiz":
            face_up = [hand for hand in scene["frame"]["hands"] if isinstance(hand, list)]
            if len(face_up) > 1 or ("answer" in scene["actions"] and scene["verdict"]):
                self.leaks.append(f"an answer is in {scene}")

    def _look_for_cards(self, message, is_private):
        """Note each hidden card that a message names, as `5C` or in words."""
        text = json.dumps(message, ensure_ascii=False)
        codes = set(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", text))
        reader = self.reader if is_private else None
        # A prompt may name a card that the rules name, as in "Answer with the queen of spades".
        named_by_rules = self.session.game.rules.debt_cards
        with use_language(self.widget._language):
            for card in hidden_cards(self.session, reader):
                name = card_name(card)
                # "As de picas" is also the end of "Jotas de picas".
                is_named = name in text and re.search(rf"\b{re.escape(name)}", text)
                is_in_words = is_named and card not in named_by_rules
                if str(card) in codes or is_in_words:
                    self.leaks.append(f"{card} is in {text}")


def hidden_cards(session, reader):
    """Return the cards that a page may not name, worked out from the game and not from a View."""
    game = session.game
    if game.is_over:
        return set()
    people = session.person_seats
    if session.kind.face_up:
        open_seats = range(game.rules.players)
    elif len(people) == 1 or session.current_settings.open_hands:
        open_seats = people
    elif reader and reader[0] is game:
        open_seats = [reader[1]]
    else:
        open_seats = []
    known = set(c8.Game.from_log(game.log, 0).view().pile[-1:])
    for move in game.log.moves:
        known.update(move.cards)
    for seat in open_seats:
        known.update(game.hands[seat])
    return set(c8.Deck()) - known
