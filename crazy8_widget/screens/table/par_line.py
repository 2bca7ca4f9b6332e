"""Show me: the solver's game of solitaire, as frames."""

from ...engine.game.game import Game
from ...engine.moves import DRAW, Move
from ...english.grammar import counted
from ..frames import move_frame, table_frame
from ..protocol import TableFrame


def par_frames(game: Game, line: list[Move]) -> list[TableFrame]:
    """Play a par line from this position, counting its draws as they are made."""
    names, par = ["The solver"], line.count(DRAW)
    frames = [table_frame(game.state, 0, names, "Here is a par line.")]
    for move in line:
        before = game.state.copy()
        game.apply(move)
        frames.append(move_frame(before, game.state, 0, names))
    for step, frame in enumerate(frames):
        frame.update({"prompt": "", "pace": "slow" if step else "now", "new_deal": not step})
        frame["standing"] = f"The solver's draws {line[:step].count(DRAW)} · Par {par}"
    frames[-1]["narration"] += f" That is par: {counted(par, 'draw')}."
    return frames
