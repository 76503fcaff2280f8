"""A target's zone, from a master file or a DNS provider's listing."""
