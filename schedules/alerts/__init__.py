"""Tells people what an occurrence came to: `review` writes alerts to the outbox, and `outbox` delivers them."""
