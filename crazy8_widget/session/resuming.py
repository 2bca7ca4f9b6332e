"""Seating the computers again: a user's own bot is not stored, so it must be given."""

from collections.abc import Iterable, Sequence

from ..engine.game.players import Bot, bot_name, read_bot
from ..english.grammar import counted, listed
from .save_folder import Save, folder, list_saves, saving_is_on
from .save_format import is_computer, restore
from .snapshot import Snapshot

Bots = Bot | str | Sequence[Bot | str]


def latest_save() -> tuple[Save, str]:
    """The save to resume, and a notice if a later one cannot be read."""
    if not saving_is_on():
        raise ValueError("No game is saved or resumed while CRAZY8_SEED is set. Unset it.")
    saves, notice = list_saves()
    if not saves:
        why = notice or f"There is no saved game in {folder()}."
        raise ValueError(f"{why} Start one with c8.play(); it saves itself as you click.")
    return saves[0], notice


def snapshot_of(save: Save, opponent: Bots | None = None, at_hand: Iterable[Bot] = ()) -> Snapshot:
    """A save, ready to go on. An own bot is `opponent`, or else one `at_hand` of the same name."""
    players = save.table["in_force"]["players"]
    own = {at: p["own_bot"] for at, p in enumerate(players) if p["own_bot"] is not None}
    computers = [at for at, player in enumerate(players) if is_computer(player)]
    if opponent is None:
        return restore(save.table, _by_name(own, at_hand))
    if isinstance(opponent, str) or not isinstance(opponent, Sequence):
        return restore(save.table, dict.fromkeys(own or computers, read_bot(opponent)))
    if len(opponent) != len(computers):
        raise ValueError(
            f"The list of opponents has {len(opponent)}, but the saved game has "
            f"{counted(len(computers), 'computer')}. Give one for each, or one opponent for all."
        )
    return restore(save.table, dict(zip(computers, map(read_bot, opponent), strict=True)))


def _by_name(own: dict[int, str], at_hand: Iterable[Bot]) -> dict[int, Bot]:
    known = {bot_name(bot): bot for bot in at_hand if bot_name(bot).isidentifier()}
    if missing := sorted(set(own.values()) - known.keys()):
        raise ValueError(
            f"This game is against your own bot ({listed(missing)}), and a bot is not stored. "
            'Go on with c8.resume(opponent=your_bot), or c8.resume(opponent="medium").'
        )
    return {seat: known[name] for seat, name in own.items()}
