"""Tells people what changed and what failed.

`review` decides when an alert is due. For a digest, `cursors` reads what a channel has not been told, `choosing`
drops what it does not want or already knows, `problems` adds what has opened or been fixed, and `folding` orders it.
`messages` words every alert, and `outbox` delivers it. `choosing`, `folding` and `messages` read no database or clock.
"""
