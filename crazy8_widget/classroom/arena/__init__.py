"""Bots against bots: `compare` two, or hold a `tournament`.

A contest reads its `entrants`, and `league` cuts their games into blocks by the `schedule`. A
runner from `runners` takes each block to a `referee`, who plays the `games` and asks each bot for
its moves in a sandbox. The `results` are made from the league's tallies.
"""
