"""Assets and their changes: a read model, projected from the evidence of finished runs."""
