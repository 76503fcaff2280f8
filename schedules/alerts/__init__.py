"""Tells people what changed and what failed.

`review` decides when an alert is due. For a digest, `cursors` reads what a channel has not been told, `choosing`
drops what it does not want or already knows, and `folding` orders the rest. `messages` words every alert, and
`outbox` delivers it. `choosing`, `folding` and `messages` read no database and no clock.
"""
