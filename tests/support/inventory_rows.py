"""The inventory's rows as readers see them, without what depends on the order in which they were written."""

_BOOKKEEPING = ("id", "version", "as_of", "latest_at", "repeat")


def rows(model, *order):
    names = [field.attname for field in model._meta.fields if field.name not in _BOOKKEEPING]
    return [{name: getattr(row, name) for name in names} for row in model.objects.order_by(*order)]
