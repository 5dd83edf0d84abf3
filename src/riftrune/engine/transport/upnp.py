"""Finds the home router, and calls its UPnP service. Every call blocks, so keep to a thread."""

import asyncio
import logging
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any, Final
from urllib.parse import urlsplit

from async_upnp_client.aiohttp import AiohttpRequester
from async_upnp_client.client import UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.search import SsdpSearchListener
from async_upnp_client.utils import CaseInsensitiveDict, get_local_ip

from riftrune.engine.transport.addresses import Address

SEARCH_SECONDS: Final = 2
# A router of the second version also answers a search for the first.
_GATEWAY: Final = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
_CONNECTIONS: Final = tuple(
    f"urn:schemas-upnp-org:service:WAN{kind}Connection:" for kind in ("IP", "PPP")
)

# The lobby tells the player what went wrong, so the library need not print it.
logging.getLogger("async_upnp_client").addHandler(logging.NullHandler())


class Router:
    """One of a router's connections to the internet. No call raises."""

    def __init__(self, service: UpnpService) -> None:
        self._service = service
        self._own_host = get_local_ip(service.control_url)

    def add_mapping(self, port: int, name: str, lease_seconds: int) -> bool:
        answer = self._call(
            "AddPortMapping",
            **_udp_port(port),
            NewInternalPort=port,
            NewInternalClient=self._own_host,
            NewEnabled=True,
            NewPortMappingDescription=name,
            NewLeaseDuration=lease_seconds,
        )
        return answer is not None

    def delete_mapping(self, port: int) -> None:
        self._call("DeletePortMapping", **_udp_port(port))

    def external_address(self) -> IPv4Address | None:
        """A router that is offline answers with nothing, or with 0.0.0.0."""
        answer = self._call("GetExternalIPAddress") or {}
        try:
            address = IPv4Address(str(answer.get("NewExternalIPAddress")).strip())
        except ValueError:
            return None
        return None if address.is_unspecified else address

    def _call(self, action: str, **arguments: Any) -> dict[str, Any] | None:
        try:
            return dict(asyncio.run(self._service.action(action).async_call(**arguments)))
        except Exception:  # a malformed answer can raise any kind
            return None


def find_router(search_at: Address) -> Router | None:
    """The first that answers. Many list two connections, of which only one is in use."""
    try:
        routers = [Router(service) for service in asyncio.run(_search(search_at))]
    except OSError:  # there is no network
        return None
    return max(routers, key=lambda router: router.external_address() is not None, default=None)


async def _search(search_at: Address) -> list[UpnpService]:
    answers: asyncio.Queue[CaseInsensitiveDict] = asyncio.Queue()
    listener = SsdpSearchListener(
        callback=answers.put_nowait, target=search_at, timeout=1, search_target=_GATEWAY
    )
    await listener.async_start()
    deadline = asyncio.get_running_loop().time() + SEARCH_SECONDS
    try:
        listener.async_search()
        while True:
            async with asyncio.timeout_at(deadline):
                answer = await answers.get()
            if services := await _connections_of(answer):
                return services
    except TimeoutError:
        return []
    finally:
        listener.async_stop()


async def _connections_of(answer: CaseInsensitiveDict) -> list[UpnpService]:
    with suppress(Exception):  # any device may answer, and with anything
        location = answer["location"]
        if urlsplit(location).hostname == answer["_host"]:  # it may not send us to another
            factory = UpnpFactory(AiohttpRequester(), non_strict=True)
            services = (await factory.async_create_device(location)).all_services
            return [each for each in services if each.service_type.startswith(_CONNECTIONS)]
    return []


def _udp_port(port: int) -> dict[str, Any]:
    return {"NewRemoteHost": "", "NewExternalPort": port, "NewProtocol": "UDP"}
