"""Crazy Eights for PettingZoo and Gymnasium. docs/envs.md has the actions and the observation."""

try:
    import gymnasium

    from .aec import env
    from .observations import observe
    from .policies import as_bot
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"The environments need {error.name}. Install: pip install gymnasium pettingzoo",
        name=error.name,
    ) from None

gymnasium.register("CrazyEights-v0", f"{__name__}.one_seat:CrazyEightsEnv")

__all__ = ["as_bot", "env", "observe"]
