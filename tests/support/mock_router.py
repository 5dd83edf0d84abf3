"""A stand-in for a home router's UPnP service, on loopback. It answers searches on a UDP port."""

import re
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import BaseRequestHandler, TCPServer, UDPServer
from types import SimpleNamespace

from support.relay import LOOPBACK

from riftrune.engine.transport.addresses import Address

PUBLIC = "84.1.2.3"  # only ever shown, never called

_IN_USE = "urn:schemas-upnp-org:service:WANPPPConnection:1"
_UNUSED = "urn:schemas-upnp-org:service:WANIPConnection:1"
_PORT = {"RemoteHost": "string", "ExternalPort": "ui2", "Protocol": "string"}
_MAPPING = _PORT | {
    "InternalPort": "ui2",
    "InternalClient": "string",
    "Enabled": "boolean",
    "PortMappingDescription": "string",
    "LeaseDuration": "ui4",
}
_ADDRESS = {"ExternalIPAddress": "string"}


def _action(name, direction, arguments):
    listed = "".join(
        f"<argument><name>New{each}</name><direction>{direction}</direction>"
        f"<relatedStateVariable>{each}</relatedStateVariable></argument>"
        for each in arguments
    )
    return f"<action><name>{name}</name><argumentList>{listed}</argumentList></action>"


_SERVICES = "".join(
    f"<service><serviceType>{service}</serviceType><serviceId>{service}</serviceId>"
    "<SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL></service>"
    for service in (_UNUSED, _IN_USE)
)
_VARIABLES = "".join(
    f'<stateVariable sendEvents="no"><name>{name}</name><dataType>{kind}</dataType></stateVariable>'
    for name, kind in (_MAPPING | _ADDRESS).items()
)
_PAGES = {
    "/root": '<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceList><device>'
    f"<serviceList>{_SERVICES}</serviceList></device></deviceList></device></root>",
    "/actions": '<scpd xmlns="urn:schemas-upnp-org:service-1-0"><actionList>'
    + _action("AddPortMapping", "in", _MAPPING)
    + _action("DeletePortMapping", "in", _PORT)
    + _action("GetExternalIPAddress", "out", _ADDRESS)
    + f"</actionList><serviceStateTable>{_VARIABLES}</serviceStateTable></scpd>",
    "/printer": "<html>",
}


class _Search(BaseRequestHandler):
    def handle(self):
        for location in self.server.router.locations:
            answer = f"HTTP/1.1 200 OK\r\nLOCATION: {location}\r\n\r\n"
            self.request[1].sendto(answer.encode(), self.client_address)


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.router.fetched.append(self.path)
        self._answer(200, _PAGES[self.path])

    def do_POST(self):
        router = self.server.router
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        service, _, action = self.headers["SOAPAction"].strip('"').partition("#")
        given, values = dict(re.findall(r"<New(\w+)>([^<]*)", body)), ""
        port = given.get("Protocol"), given.get("ExternalPort")
        if action == "GetExternalIPAddress":
            outside = router.outside if service == _IN_USE else ""
            values = f"<NewExternalIPAddress>{outside}</NewExternalIPAddress>"
        elif action == "DeletePortMapping":
            del router.mappings[port]
        elif given["LeaseDuration"] in router.leases:
            router.mappings[port] = given["InternalClient"], given["InternalPort"]
        else:
            return self._answer_soap(500, "<s:Fault><errorCode>725</errorCode></s:Fault>")
        name = f"u:{action}Response"
        return self._answer_soap(200, f'<{name} xmlns:u="{service}">{values}</{name}>')

    def _answer_soap(self, status, body):
        envelope = '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">'
        self._answer(status, f"{envelope}<s:Body>{body}</s:Body></s:Envelope>")

    def _answer(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def mock_router(leases, outside=PUBLIC):
    """It lists two connections, of which the second is in use, and grants only the `leases`."""
    with ExitStack() as stack:
        web = stack.enter_context(TCPServer((LOOPBACK, 0), _Request))
        search = stack.enter_context(UDPServer((LOOPBACK, 0), _Search))
        site = f"http://{LOOPBACK}:{web.server_address[1]}"
        router = SimpleNamespace(leases=leases, outside=outside, mappings={}, fetched=[], site=site)
        router.locations, router.address = [f"{site}/root"], Address(*search.server_address)
        for server in (web, search):
            server.router = router
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
        yield router
