"""Socket.IO's packets, in the same msgpack as the library's own serializer reads and writes.

That one unpacks all of a message into dicts. This one leaves a request packed, for its handler to read
straight into its type, and takes a reply that is packed already.
"""

from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from socketio import packet

from ..protocol.validate import UNREADABLE

WRONG_PARSER = {"code": "wrong_parser"}
"""The `auth` that stands for a greeting in text, and the data of its refusal."""

Word = Annotated[str, Meta(max_length=200)]
_NIL = Raw(b"\xc0")


class _Message(Struct, tag_field="type", gc=False):
    nsp: Word = "/"


class _Call(Struct, array_like=True, gc=False):
    event: str
    request: Raw = _NIL


class _Event(_Message, tag=packet.EVENT, kw_only=True):
    data: _Call
    id: Annotated[int, Meta(ge=0)] | None = None


class _Connect(_Message, tag=packet.CONNECT):
    data: Raw = _NIL


class _Disconnect(_Message, tag=packet.DISCONNECT):
    pass


class Invited(Struct):
    """The `auth` of a browser that has come by the players' link."""

    invite: Word
    device: Annotated[str, Meta(min_length=16, max_length=200)]


class _Auth(Struct):
    key: str


_decode = msgspec.msgpack.Decoder(_Event | _Connect | _Disconnect).decode
_encode = msgspec.msgpack.Encoder().encode


class Packet(packet.Packet):  # type: ignore[misc]
    """Only two events reach Socket.IO, so that a client cannot call a handler such as `connect` by name.

    `request` has the name that the client gave and the request's bytes. `unreadable` has the cause.
    """

    uses_binary_events = False
    data: Any

    def encode(self) -> Any:
        if isinstance(self.data, dict) and self.data.get("data") == WRONG_PARSER:
            return super().encode()  # In JSON, which is all that this client reads.
        fields = {"type": self.packet_type, "data": self.data, "nsp": self.namespace}
        if self.id is not None:
            fields["id"] = self.id
        return _encode(fields)

    def decode(self, encoded_packet: object) -> None:
        if not isinstance(encoded_packet, bytes):
            self.packet_type, self.data = packet.CONNECT, WRONG_PARSER
            return
        try:
            message = _decode(encoded_packet)
        except UNREADABLE as error:
            self.data = ["unreadable", str(error)]
            return
        self.namespace = message.nsp
        if isinstance(message, _Event):
            self.id, self.data = message.id, ["request", message.data.event, bytes(message.data.request)]
        elif isinstance(message, _Connect):
            self.packet_type, self.data = packet.CONNECT, _credentials(message.data)
        else:
            self.packet_type = packet.DISCONNECT


def _credentials(auth: Raw) -> str | Invited | None:
    with suppress(*UNREADABLE):
        return msgspec.msgpack.decode(auth, type=_Auth).key
    with suppress(*UNREADABLE):
        return msgspec.msgpack.decode(auth, type=Invited)
    return None
