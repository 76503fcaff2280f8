"""Queues runs, and executes each in a child process under a lease."""
