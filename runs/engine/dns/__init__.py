"""DNS queries for the actions."""
