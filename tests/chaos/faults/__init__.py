"""Each fault takes the world, harms only what the harness started, and undoes what cannot heal by itself.

A fault asserts what must hold while it lasts. What must hold in the end is in `invariants`.
"""

from collections.abc import Callable
from typing import NamedTuple

from tests.chaos.faults import edits, load, processes, storage


class Kind(NamedTuple):
    make: Callable
    # How often it is drawn. Those that take long are drawn less often.
    weight: int
    # Whether it can keep a process from recording a delivery, after which that alert may arrive twice.
    crashes: bool = False


ANYWHERE = [
    Kind(processes.kill_server, 3, crashes=True),
    Kind(processes.kill_sentinel, 6, crashes=True),
    Kind(processes.kill_q2_process, 24, crashes=True),
    Kind(processes.kill_child, 16),
    Kind(processes.freeze_worker, 2, crashes=True),
    Kind(processes.freeze_every_cluster, 2, crashes=True),
    Kind(processes.step_clock, 16),
    Kind(storage.refuse_writes, 4, crashes=True),
    Kind(storage.kill_compaction, 2),
    Kind(storage.kill_pruning, 2),
    Kind(storage.lose_database, 1, crashes=True),
    Kind(storage.put_back_older_database, 1, crashes=True),
    Kind(storage.damage_inventory, 1),
    Kind(storage.spoil_one_run, 1),
    Kind(storage.migrate_under_server, 2),
    Kind(load.pace_big_batch, 1),
    Kind(load.trickle_webhook, 1),
    Kind(load.stall_downloads, 1),
    Kind(load.idle_connections, 4),
    Kind(edits.race_with_dispatch, 12),
    Kind(edits.edit_stale_copy, 8),
    Kind(edits.crash_while_authorizing, 5),
]
ON_SQLITE = [Kind(storage.reach_reserve, 2)]
ON_POSTGRESQL = [
    Kind(processes.kill_further_machine, 2, crashes=True),
    Kind(processes.restart_postgresql, 2, crashes=True),
    Kind(processes.kill_pgbouncer, 4, crashes=True),
]
