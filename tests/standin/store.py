"""The world's documents as plain JSON, and who may change them."""

from copy import deepcopy

WORLD_TYPES = ["Setting", "Actor", "Item", "User", "Scene", "Combat", "ChatMessage"]
FIELDS = {
    "ActiveEffect": "effects",
    "Combatant": "combatants",
    "Drawing": "drawings",
    "Item": "items",
    "Level": "levels",
    "MeasuredTemplate": "templates",
    "Note": "notes",
    "Region": "regions",
    "RegionBehavior": "behaviors",
    "Token": "tokens",
    "Wall": "walls",
}
OWNER = 3
ASSISTANT = 3


class RefusedError(Exception):
    pass


def merge(target, changes):
    """Objects merge and lists are replaced. A `-=key` deletes and a `==key` replaces."""
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif isinstance(value, dict) and not key.startswith("=="):
            target[key] = merge(target[key] if isinstance(target.get(key), dict) else {}, value)
        else:
            target[key.removeprefix("==")] = deepcopy(value)
    return target


class Store:
    def __init__(self):
        self.documents = {kind: [] for kind in WORLD_TYPES}

    def collection(self, kind, parent=None):
        if parent is None:
            return self.documents[kind]
        return [parent["delta"]] if kind == "Actor" else parent.setdefault(FIELDS[kind], [])

    def get(self, kind, id_, parent=None):
        for document in self.collection(kind, parent):
            if document["_id"] == id_:
                return document
        raise RefusedError(f'{kind} "{id_}" does not exist!')

    def find(self, uuid):
        parts = uuid.split(".") if uuid else []
        document = None
        for kind, id_ in zip(parts[::2], parts[1::2], strict=True):
            document = self.get(kind, id_, document)
        return document

    def operate(self, user_id, action, kind, parent_uuid, entries):
        """Apply a whole batch, or none of it."""
        user, parent = self.get("User", user_id), self.find(parent_uuid)
        collection = self.collection(kind, parent)
        documents = (
            entries if action == "create" else [self.get(kind, entry["_id"], parent) for entry in entries]
        )
        for document, entry in zip(documents, entries, strict=True):
            if user["role"] < ASSISTANT and not self._player_may(
                user_id, action, kind, parent_uuid, document, entry
            ):
                raise RefusedError(
                    f"User {user['name']} lacks permission to {action} {kind} [{entry['_id']}]"
                )
            if action == "create" and any(other["_id"] == entry["_id"] for other in collection):
                raise RefusedError(f"The _id [{entry['_id']}] already exists within the {kind} collection")
        for document, entry in zip(documents, entries, strict=True):
            if action == "update":
                for change in entry.get("combatants", ()):
                    merge(self.get("Combatant", change["_id"], document), change)
                merge(document, {key: value for key, value in entry.items() if key != "combatants"})
            elif action == "delete":
                collection.remove(document)
            else:
                for token in [entry] if kind == "Token" else entry.get("tokens", []):
                    self._give_own_actor(token)
                if kind in ("Region", "MeasuredTemplate") and user["role"] < ASSISTANT:
                    entry["ownership"] = {user_id: OWNER}
                collection.append(deepcopy(entry))

    def _give_own_actor(self, token):
        if token.get("actorId") and not token.get("actorLink"):
            token["delta"] = merge(deepcopy(self.get("Actor", token["actorId"])), token.get("delta") or {})

    def _player_may(self, user_id, action, kind, parent_uuid, document, entry):
        def owns(actor_id):
            ownership = self.get("Actor", actor_id).get("ownership", {}) if actor_id else {}
            return ownership.get(user_id, ownership.get("default")) == OWNER

        changed = set(entry) - {"_id"}
        path = (parent_uuid or "").split(".")
        if "Actor" in path:
            return owns(path[path.index("Actor") + 1])
        match kind, action:
            case "ChatMessage", _:
                return document.get("author") == user_id
            case "Setting", _:
                return document.get("user") == user_id
            case "User", "update":
                return document["_id"] == user_id and "role" not in changed
            case "Actor", "update":
                return owns(document["_id"])
            case "Token", "update":
                return owns(document.get("actorId"))
            case "Combatant", "update":
                return owns(document.get("actorId")) and changed <= {"initiative", "defeated", "flags"}
            case "Combat", "update":
                return changed <= {"round", "turn"}
            case "Region" | "MeasuredTemplate", "create":
                return True
            case "Region" | "MeasuredTemplate", _:
                return document.get("ownership", {}).get(user_id) == OWNER
        return False
