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
    """Return the outcome of each check on how a student's game plays, draws and ends.

    `deals` are new games that the program has made. `seed` fixes the marker's choices of move.
    """
    checks = play_checks(program.rules)
    trials_of = _choose_trials(program, checks, deals, WholeGames(program, seed))
    return [_judge(check, trials_of, program) for check in checks]


def _choose_trials(
    program: StudentProgram, checks: list[PlayCheck], deals: list[NewGame], games: WholeGames
) -> TrialsOfStep:
    """Return a function that gives the trials for one step of a check.

    A trial is one call of the student's game, with what it did. Trials are normally made in fixed
    positions, which the marker puts into the game. But a right program may keep attributes of its
    own, such as the top card, which then go stale. So a few whole games are played too. If those
    disagree with the fixed positions, the trials come from whole games instead.
    """
    try_examples = cache(partial(_try_examples, program))

    def in_positions(step: CheckStep) -> list[Trial]:
        return try_examples(step.kind)

    def in_games(step: CheckStep) -> list[Trial]:
        return games.trials[step.kind] or _if_trustworthy(in_positions(step), step)

    failed_kinds = _failed_kinds(checks, in_positions)
    can_play_whole_games = program.has_class("Game") and program.has_cards
    if not can_play_whole_games:
        return in_positions
    # Whole games must try each kind of call that failed, to show whether the failure is real.
    games.play_until_seen(failed_kinds, _GAMES_TO_CONFIRM)
    if _positions_can_be_set(program, deals, games):
        return in_positions
    games.play_until_seen({step.kind for check in checks for step in check.steps}, _GAMES_TO_JUDGE)
    return in_games


def _failed_kinds(checks: list[PlayCheck], trials_of: TrialsOfStep) -> set[CallKind]:
    """Return the kind of call at which each check first fails, unless its method is unwritten."""
    failed_steps = [_first_failed_step(check, trials_of) for check in checks]
    return {step.kind for step in failed_steps if step and _is_method_written(trials_of(step))}


def _try_examples(program: StudentProgram, kind: CallKind) -> list[Trial]:
    """Call the student's game in each fixed position that tests one `kind` of case.

    Return a Trial for each call, which holds what the program did and what it should have done.
    """
    return [
        Trial(referee, call, program.call_in_position(referee.layout, call))
        for referee, call in example_calls(kind, program.rules)
    ]


def _is_method_written(trials: list[Trial]) -> bool:
    """Return whether the method that some trials call has been written."""
    error = trials[0].error
    return error is None or error.cause is not ErrorCause.UNWRITTEN


def _if_trustworthy(fixed_trials: list[Trial], step: CheckStep) -> list[Trial]:
    """Return the calls made in fixed positions if they can be trusted, or else an empty list.

    Setting a position from outside may make a right program fail. So the calls are trusted only if
    all did what the check's `step` asks, or if the method is not written at all.
    """
    all_right = all(trial.is_right(step.effects) for trial in fixed_trials)
    can_be_trusted = all_right or not _is_method_written(fixed_trials)
    return fixed_trials if can_be_trusted else []


def _positions_can_be_set(program: StudentProgram, deals: list[NewGame], games: WholeGames) -> bool:
    """Return whether the program plays the same when a position is put into it from outside.

    The calls that were made in whole `games` decide. If there were none, the new games in `deals`
    decide: some must have been made, and all of those must be laid out as the starter file asks.
    """
    played = [trial for trials in games.trials.values() for trial in trials]
    if played:
        return all(_goes_the_same_in_position(trial, program) for trial in played)
    made = [deal for deal in deals if not deal.error]
    return bool(made) and all(map(_follows_the_starter, made))


def _goes_the_same_in_position(trial: Trial, program: StudentProgram) -> bool:
    """Repeat a call from a whole game in a set position, and return whether it goes the same."""
    report = program.call_in_position(trial.before, trial.call)
    if report.error and report.error.cause is ErrorCause.GIVEN_UP:
        return True  # The method is too slow and was not called, so no difference was seen.
    again = Trial(trial.referee, trial.call, report)
    return _mistakes_of(again) == _mistakes_of(trial)


def _follows_the_starter(deal: NewGame) -> bool:
    """Return whether a student's new game is laid out as the starter file asks.

    It must have no extra attributes. Its suit and its turn must each be readable, or else be None.
    """
    suit_and_turn = (deal.layout.suit, deal.layout.turn)
    unreadable = [value for value in suit_and_turn if isinstance(value, OtherValue)]
    are_only_unset = all(value.text == "None" for value in unreadable)
    return are_only_unset and not deal.keeps_more


def _mistakes_of(trial: Trial) -> object:
    """Return what one call of a student's game got wrong, for comparing with another call.

    That is the cause of its error if it had one, and otherwise the parts that it left wrong.
    """
    return trial.error.cause if trial.error else trial.wrong_effects


def _first_failed_step(check: PlayCheck, trials_of: TrialsOfStep) -> CheckStep | None:
    """Return the first step of a check in which the program did something wrong, if any."""
    for step in check.steps:
        if _wrong_trials(trials_of(step), step):
            return step
    return None


def _wrong_trials(trials: list[Trial], step: CheckStep) -> list[Trial]:
    """Return the student's calls that got wrong something that this step of a check looks at.

    A call that failed because of the marker is left out.
    """
    return [trial for trial in trials if trial.can_be_judged and not trial.is_right(step.effects)]


def _judge(check: PlayCheck, trials_of: TrialsOfStep, program: StudentProgram) -> Finding:
    """Return the outcome of one check. `trials_of` gives the calls tried for each of its steps.

    The check fails if any call was wrong, and the clearest such call is then shown. The check is
    not judged if a step has no calls, or has a call that the marker could not run. Otherwise the
    check passes.
    """
    failed_step = _first_failed_step(check, trials_of)
    if failed_step:
        shown_step = _step_to_show(check, failed_step, trials_of)
        return _failure(check, shown_step, trials_of(shown_step), program)
    for step in check.steps:
        if not trials_of(step):
            return Finding(check, CheckResult.NOT_JUDGED, explain_unreached)
        for trial in trials_of(step):
            if not trial.can_be_judged:
                explain = partial(explain_trial, trial, step.effects, program.names)
                return Finding(check, CheckResult.NOT_JUDGED, explain)
    return Finding(check, CheckResult.PASSED)


def _failure(
    check: PlayCheck, step: CheckStep, trials: list[Trial], program: StudentProgram
) -> Finding:
    """Return a failed check's finding, which shows the clearest wrong call of a step's `trials`."""
    trial = min(_wrong_trials(trials, step), key=_crashes_then_fewest_cards)
    explain = partial(explain_trial, trial, step.effects, program.names)
    # The position is shown only if it matters, which it does not for an unwritten method.
    layout = trial.before if _is_method_written([trial]) else None
    return Finding(check, CheckResult.FAILED, explain, layout, crashed=_has_crashed(trial))


def _step_to_show(check: PlayCheck, failed_step: CheckStep, trials_of: TrialsOfStep) -> CheckStep:
    """Return the step of a failed check that the student should be shown.

    That is usually `failed_step`. But if the same method crashes in some step, that step is
    returned, so that a wrong answer does not hide a crash.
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
