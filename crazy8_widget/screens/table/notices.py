"""The line under a table that reports a fault: a bot's, a user's function's, or a file's."""

from typing import Any

from ...engine.checks import quoted
from ...engine.moves import IllegalMove, Move
from ...engine.sentences.grammar import shown_name
from ...faults import OutOfTime, describe_crash
from ...language import gettext
from ...session.computers import MOVE_SECONDS, BotFault
from ...session.finished import LogFault
from ...session.saves import Autosave, describe_bad_saves, folder
from ...session.session import CodeFault, Session


def notice(session: Session) -> str:
    """Return what has gone wrong at a table, or "" if nothing has.

    `session.fault` is the latest failure of a user's function, of the log file or of a bot. With
    none of those, the notice tells of any trouble with saved games.
    """
    fault = session.fault
    if isinstance(fault, CodeFault):
        return _code_notice(fault)
    if isinstance(fault, LogFault):
        return _log_notice(fault)
    if isinstance(fault, BotFault):
        way_out = gettext(
            "The medium bot moved in its place. "
            "Once you have mended the bot, run this table's cell again."
        )
        return f"{_what_the_bot_did(fault)} {way_out}"
    return _save_notice(session.autosave)


def _code_notice(fault: CodeFault) -> str:
    """Return the sentence that names a user's function and the error that it raised.

    The function is a handler of the widget's trait `fault.trait` or, if no trait is named, a
    lesson's goal.
    """
    error = describe_crash(fault.error)
    if fault.trait:
        # Translators: {trait} is a Python name, such as outcome.
        return gettext("A handler of {trait} raised {error}.").format(
            trait=fault.trait, error=error
        )
    return gettext("The goal raised {error}.").format(error=error)


def _log_notice(fault: LogFault) -> str:
    """Return why the table's log file could not be changed, and what follows from that.

    `fault.edit` is what was tried: "rewrite" adds a comment to a game in the file, and "append"
    adds a finished game.
    """
    # An OSError's `strerror` is its reason without the error number. Other errors have none.
    reason = str(getattr(fault.error, "strerror", None) or fault.error).rstrip(".")
    if fault.edit == "rewrite":
        message = gettext("{reason}. The comment is not in {file}, but it is in table.logs.")
    elif fault.edit == "append":
        message = gettext("{reason}. This game is not saved, but it is still in table.logs.")
    else:  # The edit was to withdraw a game whose ending has been taken back.
        message = gettext("{reason}. {file} may still hold the old ending.")
    return message.format(reason=reason, file=fault.file)


def _what_the_bot_did(fault: BotFault) -> str:
    """Return the sentence that says how a bot failed."""
    name = shown_name(fault.name)
    if fault.returned and isinstance(fault.error, IllegalMove):
        # The bot returned an illegal move. It is wrapped in a tuple, since it may itself be None.
        [returned_value] = fault.returned
        return _bad_move(name, returned_value, fault.error)
    if isinstance(fault.error, OutOfTime):
        message = gettext("{name}'s bot was stopped after {seconds} s. Look for an endless loop.")
        return message.format(name=name, seconds=f"{MOVE_SECONDS:g}")
    if isinstance(fault.error, KeyboardInterrupt):
        message = gettext("{name}'s bot was stopped: {error}.")
    else:
        message = gettext("{name}'s bot raised {error}.")
    return message.format(name=name, error=describe_crash(fault.error))


def _bad_move(name: str, returned: Any, refusal: IllegalMove) -> str:
    """Return a sentence on the value that a player's bot `returned` in place of a legal move.

    If the value is a move, though not a legal one, the engine's `refusal` is added as the reason.
    """
    try:
        Move(returned)  # This only tests whether the value can be read as a move.
    except ValueError:
        message = gettext("{name}'s bot returned {value}, which is not a move such as '5D'.")
    else:
        # Translators: {reason} is one or more whole sentences.
        message = gettext("{name}'s bot returned {value}. {reason}")
    return message.format(name=name, value=quoted(returned), reason=refusal)


def _save_notice(autosave: Autosave) -> str:
    """Return why the table cannot save itself, or else which saves cannot be read, if any."""
    if autosave.error is None:
        return describe_bad_saves(autosave.bad_saves)
    message = gettext(
        "This table cannot save itself in {folder}: {reason}. "
        "Play goes on. To have Resume, set CRAZY8_HOME to a folder that can be written."
    )
    return message.format(folder=folder(), reason=autosave.error.strerror)
