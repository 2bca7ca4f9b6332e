"""Bots against bots: `compare` two, or hold a `tournament`.

A contest reads its `entrants`, and `league` cuts their games into blocks by the `schedule`. One of
the `workers` takes each to a `referee`, who asks the bots for their moves in guest processes. The
`results` are made from the league's tallies.
"""
