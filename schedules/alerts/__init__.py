"""Tells people what an occurrence came to: `review` makes alerts, `messages` words them, `outbox` sends them."""
