"""Runs `cairn` under an audit hook that prints every address it turns to, and allows only one."""

import sys

from ui.cli.main import main

allowed = ("127.0.0.1", int(sys.argv.pop(1)))


def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        address = arguments[1][:2]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        address = arguments[:2]
    else:
        return
    sys.stderr.write("ALLOWED\n" if address == allowed else f"REFUSED {event} {address}\n")
    if address != allowed:
        raise ConnectionRefusedError


sys.addaudithook(watch)
main()
