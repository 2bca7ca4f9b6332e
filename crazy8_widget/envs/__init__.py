"""Crazy Eights for PettingZoo and Gymnasium. docs/envs.md has the actions and the observation."""

try:
    import gymnasium

    from .aec import env
    from .encoding import as_bot
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'The environments need {error.name}. Install: pip install "crazy8-widget[rl]"',
        name=error.name,
    ) from None

gymnasium.register("CrazyEights-v0", f"{__name__}.one_seat:CrazyEightsEnv")

__all__ = ["as_bot", "env"]
