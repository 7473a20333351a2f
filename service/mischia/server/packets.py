"""Socket.IO's msgpack packets. A request stays as bytes until it has passed the guards."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from socketio import packet

NIL = Raw(b"\xc0")
UNREADABLE = (msgspec.MsgspecError, ValueError, OverflowError, RecursionError)
"""All that msgspec raises for bad bytes."""

Word = Annotated[str, Meta(max_length=200)]


class Call(Struct, array_like=True, gc=False):
    """An event's name and its first argument."""

    event: Word
    request: Raw = NIL


class _Envelope(Struct, gc=False):
    type: int
    nsp: Word = "/"
    id: Annotated[int, Meta(ge=0)] | None = None
    data: Raw = NIL


class _Auth(Struct):
    key: str


_envelope = msgspec.msgpack.Decoder(_Envelope).decode
_call = msgspec.msgpack.Decoder(Call).decode
_auth = msgspec.msgpack.Decoder(_Auth).decode
_encode = msgspec.msgpack.Encoder().encode

_ACK_ID = re.compile(rb"\xa2id([\x00-\x7f]|\xcc.|\xcd..|\xce....)", re.DOTALL)


class Packet(packet.Packet):  # type: ignore[misc]
    """Decoding never raises. An event's `call` is a `Call`, or the error that it caused.

    Socket.IO never sees the event's own name, so a client cannot reach a handler such as `connect`.
    """

    uses_binary_events = False
    data: Any
    call: Call | Exception | None = None

    def ack(self, reply: bytes) -> bytes:
        return _encode({"type": packet.ACK, "data": [Raw(reply)], "nsp": self.namespace, "id": self.id})

    def encode(self) -> bytes:
        return _encode(self._to_dict())

    def decode(self, encoded_packet: bytes) -> None:
        self.packet_type, self.namespace, self.data = packet.EVENT, "/", ["call"]
        try:
            envelope = _envelope(encoded_packet)
        except UNREADABLE as error:
            self.id, self.call = _salvage_id(encoded_packet), error
            return
        self.id, self.namespace = envelope.id, envelope.nsp
        try:
            match envelope.type:
                case packet.EVENT:
                    self.call = _call(envelope.data)
                case packet.CONNECT:
                    self.packet_type = packet.CONNECT
                    self.data = _auth(envelope.data).key
                case packet.DISCONNECT:
                    self.packet_type, self.data = packet.DISCONNECT, None
                case other:
                    raise ValueError(f"Unexpected packet type {other}")
        except UNREADABLE as error:
            if self.packet_type == packet.EVENT:
                self.call = error
            else:
                self.data = None


def _salvage_id(frame: bytes) -> int | None:
    """The ack's id lies just after or just before the data, so an unreadable packet gets an answer."""
    found = _ACK_ID.findall(frame[:32]) + _ACK_ID.findall(frame[-48:])
    return msgspec.msgpack.decode(found[-1], type=int) if found else None
