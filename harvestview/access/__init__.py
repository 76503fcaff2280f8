"""Who may do what, and who did what: sign-in, roles, API keys and the audit log."""
