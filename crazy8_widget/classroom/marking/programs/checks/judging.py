"""Judging the checks of play: in fixed positions or, where those would mislead, in whole games."""

from collections.abc import Callable
from functools import cache, partial

from ..calls import ErrorCause, OtherValue
from ..explanations import explain_trial, explain_unreached
from ..program import NewGame, StudentProgram
from ..referee import CallKind
from ..trials import Trial
from .examples import example_calls
from .findings import CheckResult, Finding
from .play import CheckStep, PlayCheck, play_checks
from .whole_games import WholeGames

_GAMES_TO_CONFIRM = 3
_GAMES_TO_JUDGE = 30
TrialsOfStep = Callable[[CheckStep], list[Trial]]


def judge_play(program: StudentProgram, deals: list[NewGame], seed: int) -> list[Finding]:
    """Return the finding of each check of play. `deals` are games that the program has made."""
    checks = play_checks(program.rules)
    trials_of = _choose_trials(program, checks, deals, WholeGames(program, seed))
    return [_judge(check, trials_of, program) for check in checks]


def _choose_trials(
    program: StudentProgram, checks: list[PlayCheck], deals: list[NewGame], games: WholeGames
) -> TrialsOfStep:
    """Return the function that gives the trials, or recorded calls, by which a step is judged.

    The trials are normally made in fixed positions, which the marker puts into the student's game.
    But a right program may keep members of its own, such as the top card, which then go stale. So a
    few whole games are played too. If they disagree with the fixed positions, the trials come from
    whole games.
    """
    try_examples = cache(partial(_try_examples, program))

    def in_positions(step: CheckStep) -> list[Trial]:
        return try_examples(step.kind)

    def in_games(step: CheckStep) -> list[Trial]:
        return games.trials[step.kind] or _if_trustworthy(in_positions(step), step)

    failed_steps = [_first_failed_step(check, in_positions) for check in checks]
    if not program.has_class("Game") or not program.has_cards:  # No whole game can be played.
        return in_positions
    failed_kinds = {
        step.kind for step in failed_steps if step and _is_method_written(in_positions(step))
    }
    games.play_until_seen(failed_kinds, _GAMES_TO_CONFIRM)
    if _positions_can_be_set(program, deals, games):
        return in_positions
    games.play_until_seen({step.kind for check in checks for step in check.steps}, _GAMES_TO_JUDGE)
    return in_games


def _try_examples(program: StudentProgram, kind: CallKind) -> list[Trial]:
    """Make each of the fixed calls of one kind, and return the trials."""
    return [
        Trial(referee, call, program.call_in_position(referee.layout, call))
        for referee, call in example_calls(kind, program.rules)
    ]


def _is_method_written(trials: list[Trial]) -> bool:
    """Return whether the method that some trials call has been written."""
    error = trials[0].error
    return error is None or error.cause is not ErrorCause.UNWRITTEN


def _if_trustworthy(fixed_trials: list[Trial], step: CheckStep) -> list[Trial]:
    """Return a step's trials from fixed positions if they can be trusted, or else an empty list.

    Setting a position from outside may make a right program fail. So the trials are trusted only if
    all were right, or if the method is not written at all.
    """
    all_right = all(trial.is_right(step.effects) for trial in fixed_trials)
    return fixed_trials if all_right or not _is_method_written(fixed_trials) else []


def _positions_can_be_set(program: StudentProgram, deals: list[NewGame], games: WholeGames) -> bool:
    """Return whether the program plays the same when a position is put into it from outside.

    Each call from the whole games is made again in a set position, and must go the same way. With
    no such calls, the answer is yes only if the new games in `deals` keep just what the starter
    asks for.
    """
    played = [trial for trials in games.trials.values() for trial in trials]
    if not played:
        made = [deal for deal in deals if not deal.error]
        return bool(made) and not any(map(_departs_from_the_starter, made))
    for trial in played:
        report = program.call_in_position(trial.before, trial.call)
        again = Trial(trial.referee, trial.call, report)
        was_given_up = report.error and report.error.cause is ErrorCause.GIVEN_UP
        if not was_given_up and _mistakes_of(again) != _mistakes_of(trial):
            return False
    return True


def _departs_from_the_starter(deal: NewGame) -> bool:
    """Return whether a new game has extra members, or keeps its suit or turn in another form.

    A suit or a turn of None is only unset, and does not count.
    """
    others = [each for each in (deal.layout.suit, deal.layout.turn) if isinstance(each, OtherValue)]
    return deal.keeps_more or any(other.text != "None" for other in others)


def _mistakes_of(trial: Trial) -> object:
    """Return what a trial got wrong, in a form that can be compared with another trial's."""
    return trial.error.cause if trial.error else trial.wrong_effects


def _first_failed_step(check: PlayCheck, trials_of: TrialsOfStep) -> CheckStep | None:
    """Return the first step of a check in which the program did something wrong, if any."""
    for step in check.steps:
        if _wrong_trials(trials_of(step), step):
            return step
    return None


def _wrong_trials(trials: list[Trial], step: CheckStep) -> list[Trial]:
    """Return the trials that can be judged, and got wrong something that the step looks at."""
    return [trial for trial in trials if trial.can_be_judged and not trial.is_right(step.effects)]


def _judge(check: PlayCheck, trials_of: TrialsOfStep, program: StudentProgram) -> Finding:
    """Return a check's finding. `trials_of` gives the calls that were tried for each step.

    It fails if any call was wrong, and then shows the clearest. It is not judged if a step has no
    trials, or one that the marker could not run. Otherwise it passes.
    """
    failed_step = _first_failed_step(check, trials_of)
    if failed_step:
        failed_step = _step_to_show(check, failed_step, trials_of)
        trial = min(
            _wrong_trials(trials_of(failed_step), failed_step), key=_crashes_then_fewest_cards
        )
        explain = partial(explain_trial, trial, failed_step.effects, program.names)
        layout = trial.before if _is_method_written([trial]) else None
        return Finding(check, CheckResult.FAILED, explain, layout, crashed=_has_crashed(trial))
    for step in check.steps:
        if not trials_of(step):
            return Finding(check, CheckResult.NOT_JUDGED, explain_unreached)
        for trial in trials_of(step):
            if not trial.can_be_judged:
                explain = partial(explain_trial, trial, step.effects, program.names)
                return Finding(check, CheckResult.NOT_JUDGED, explain)
    return Finding(check, CheckResult.PASSED)


def _step_to_show(check: PlayCheck, failed_step: CheckStep, trials_of: TrialsOfStep) -> CheckStep:
    """Return the step in which the method that failed also crashes, or else the one that failed.

    A wrong answer in one step would otherwise hide a crash in the next.
    """
    method = trials_of(failed_step)[0].call.method
    for step in check.steps:
        if any(trial.call.method == method and _has_crashed(trial) for trial in trials_of(step)):
            return step
    return failed_step


def _has_crashed(trial: Trial) -> bool:
    return trial.error is not None and trial.error.is_crash


def _crashes_then_fewest_cards(trial: Trial) -> tuple[bool, int]:
    """Return a sort key that puts crashes first, and then the positions with the fewest cards."""
    cards_shown = len(trial.before.all_cards()) - len(trial.before.pile)
    return not _has_crashed(trial), cards_shown
