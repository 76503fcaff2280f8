"""The project: settings, databases, the cluster, access and the entry points."""
