"""Checks JSON that went to or from the service against docs/openapi.json."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

DOCUMENT = Path(__file__).parents[2] / "docs/openapi.json"

Schema = dict[str, Any]


def closed(value: Any) -> Any:
    """The document, with its objects refusing keys that they do not list."""
    if isinstance(value, list):
        return [closed(each) for each in value]
    if not isinstance(value, dict):
        return value
    members = {key: closed(each) for key, each in value.items()}
    return {"additionalProperties": False, **members} if value.get("type") == "object" else members


def vague_schemas(value: Any, place: str = "#") -> Iterator[str]:
    """The places in the document where an object, an array or a JSON body does not say what it holds."""
    if isinstance(value, dict):
        kind = value.get("type")
        is_vague_object = kind == "object" and "properties" not in value and not value.get("additionalProperties")
        is_vague_array = kind == "array" and not value.get("items")
        if is_vague_object or is_vague_array or (place.endswith("application/json") and not value.get("schema")):
            yield place
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    for key, each in members:
        yield from vague_schemas(each, f"{place}/{key}")


class Contract:
    def __init__(self, document: Schema) -> None:
        self.document = closed(document)

    def problem(self, kind: str, name: str, text: str) -> str | None:
        """`kind` is `event`, `request` or an answer's status. `name` is the event's, or like `GET /api/rides`."""
        schema = self.schema(kind, name)
        if schema is None:
            return f"{name} ({kind}) is not in the document"
        validator = Draft202012Validator({**schema, "components": self.document["components"]})
        error = best_match(validator.iter_errors(json.loads(text)))
        return error and f"{name} ({kind}), at {error.json_path}: {error.message[:300]}"

    def schema(self, kind: str, name: str) -> Schema | None:
        components = self.document["components"]
        if kind == "event":
            return components["schemas"]["Events"]["properties"].get(name)
        operation = self.operation(*name.split("?")[0].split(" "))
        if operation is None:
            return None
        if kind == "request":
            # To a route that takes no body, pages send an empty object.
            holder = operation.get("requestBody", {"content": {"application/json": {"schema": {"const": {}}}}})
        else:
            holder = operation["responses"].get(kind, {}) if int(kind) < 400 else components["responses"]["Error"]
        return holder.get("content", {}).get("application/json", {}).get("schema")

    def operation(self, method: str, path: str) -> Schema | None:
        # A fixed segment wins over a {name}.
        for route in sorted(self.document["paths"], key=lambda route: route.count("{")):
            operation = self.document["paths"][route].get(method.lower())
            if operation and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path):
                return operation
        return None
