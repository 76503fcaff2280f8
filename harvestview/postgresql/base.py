"""Django's PostgreSQL backend, which also works through PgBouncer in transaction mode.

There each transaction may reach another connection of the server's, so nothing may be left in a session.
"""

from typing import Any

from django.db import Error
from django.db.backends.postgresql import base

# A frozen process must not keep its row locks for longer than its lease.
_IDLE_LIMIT = "idle_in_transaction_session_timeout"
_IDLE_SECONDS = 30


class DatabaseWrapper(base.DatabaseWrapper):
    _is_pooled = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.autocommit = True
        # PgBouncer gives its clients a process ID of its own making.
        self._is_pooled = connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,)
        if not self._is_pooled and _IDLE_LIMIT not in conn_params.get("options", ""):
            connection.execute(f"SET {_IDLE_LIMIT} = '{_IDLE_SECONDS}s'")
        return connection

    def _set_autocommit(self, autocommit: bool) -> None:
        """Turning it off is how `atomic` begins a transaction."""
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if self._is_pooled and not autocommit:
            try:
                with self.wrap_database_errors:
                    self.connection.execute(f"SET LOCAL {_IDLE_LIMIT} = '{_IDLE_SECONDS}s'")
            except Error:
                self.close()  # Django would go on believing that it commits by itself.
                raise

    def chunked_cursor(self) -> Any:
        self.ensure_connection()
        return self.cursor() if self._is_pooled and not self.in_atomic_block else super().chunked_cursor()
