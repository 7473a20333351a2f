"""The walls that this process was sent lately, by their hash. Forgetting some only costs a resend."""

from collections import OrderedDict
from threading import Lock

from .shapes import SceneWalls
from .wall_index import WallIndex

MOST_SCENES = 32
MOST_WALLS = 150_000

_kept: OrderedDict[str, WallIndex] = OrderedDict()  # the last used comes last
_lock = Lock()  # A program may call `resolve` from several threads.


def index_of(scene: SceneWalls) -> WallIndex | None:
    """None if the walls are only named, and this process does not have them."""
    sent = None if scene.all is None else WallIndex(scene.all)
    if scene.hash is None:
        return sent
    with _lock:
        if sent:
            _kept.pop(scene.hash, None)
            _kept[scene.hash] = sent
            while len(_kept) > MOST_SCENES or sum(len(each.walls) for each in _kept.values()) > MOST_WALLS:
                _kept.popitem(last=False)
        elif scene.hash in _kept:
            _kept.move_to_end(scene.hash)
        return sent or _kept.get(scene.hash)
