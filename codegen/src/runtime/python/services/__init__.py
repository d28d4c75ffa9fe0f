"""The clients, for contracts that have services."""

from .async_client import AsyncClient, AsyncSubscription
from .client import Client, Subscription
from .description import Call, Header, Service, TopicToClient, TopicToServer
from .errors import CallError, LinkClosedError
from .postcard_rpc import POSTCARD_RPC
from .pyusb import UsbTransport
from .transports import AsyncPacketTransport, PacketTransport

__all__ = [
    "POSTCARD_RPC",
    "AsyncClient",
    "AsyncPacketTransport",
    "AsyncSubscription",
    "Call",
    "CallError",
    "Client",
    "Header",
    "LinkClosedError",
    "PacketTransport",
    "Service",
    "Subscription",
    "TopicToClient",
    "TopicToServer",
    "UsbTransport",
]
