"""Run by `internet.py` in a router's namespace: as much of a UPnP gateway as iroh asks for."""

import re
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

GATEWAY, PUBLIC, OPENS_PORTS = sys.argv[1:]
SSDP = "239.255.255.250", 1900
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
ARGUMENTS = "".join(
    f"<argument><name>New{name}</name><direction>in</direction></argument>"
    for name in ("ExternalPort", "Protocol", "InternalPort", "InternalClient")
)
ACTIONS = "".join(
    f"<action><name>{name}</name><argumentList>{ARGUMENTS}</argumentList></action>"
    for name in ("AddAnyPortMapping", "AddPortMapping", "DeletePortMapping")
)
PAGES = {
    "/root": f"<root><device><serviceList><service><serviceType>{SERVICE}</serviceType>"
    "<SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL>"
    "</service></serviceList></device></root>",
    "/actions": f"<scpd><actionList>{ACTIONS}</actionList></scpd>",
}


class Gateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(PAGES[self.path])

    def do_POST(self):
        action = self.headers["SOAPAction"].strip('"').partition("#")[2]
        request = self.rfile.read(int(self.headers["Content-Length"])).decode()
        values = f"<NewExternalIPAddress>{PUBLIC}</NewExternalIPAddress>"
        if action == "AddAnyPortMapping":
            # Masquerading keeps a port's number, and so does this.
            port = re.search(r"<NewInternalPort>(\d+)", request)[1]
            values = f"<NewReservedPort>{port}</NewReservedPort>"
            if OPENS_PORTS:
                rule = f"iif wan udp dport {port} dnat ip to {self.client_address[0]}"
                subprocess.run(["nft", f"add rule inet router mapped {rule}"], check=True)
        self.answer(
            '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>'
            f'<u:{action}Response xmlns:u="{SERVICE}">{values}</u:{action}Response>'
            "</s:Body></s:Envelope>"
        )

    def answer(self, text):
        self.send_response(200)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def main():
    web = TCPServer((GATEWAY, 0), Gateway)  # `HTTPServer` would look its own name up
    web.handle_error = lambda *_: None  # a game that ends does not wait for the answer
    threading.Thread(target=web.serve_forever, daemon=True).start()
    found = f"HTTP/1.1 200 OK\r\nLOCATION: http://{GATEWAY}:{web.server_address[1]}/root\r\n\r\n"
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as search:
        search.bind(SSDP)
        group = socket.inet_aton(SSDP[0]) + socket.inet_aton(GATEWAY)
        search.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        print(flush=True)
        while True:
            search.sendto(found.encode(), search.recvfrom(1500)[1])


if __name__ == "__main__":
    main()
