"""JSON Merge Patch, RFC 7386."""

from tablewire_schemas.values import Json


def difference(old: Json, new: Json) -> Json:
    """The patch that leads from one to the other."""
    patch: Json = {}
    for key, value in new.items():
        before = old.get(key)
        if before != value:
            both_objects = type(before) is dict and type(value) is dict
            patch[key] = difference(before, value) if both_objects else value  # type: ignore[arg-type]
    if not old.keys() <= new.keys():
        patch |= {key: None for key in old if key not in new}
    return patch
