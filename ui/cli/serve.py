"""`cairn serve`."""

import socket
from typing import Annotated

import typer

from ui.cli.accounts import PORT
from ui.cli.terminal import say

app = typer.Typer()


@app.command()
def serve(
    demo: Annotated[bool, typer.Option("--demo", help="Serve the fictional university.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = PORT,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    open_page: Annotated[bool, typer.Option("--open", help="Open it in a browser.")] = False,
) -> None:
    """Run the web app and the HTTP API."""
    import threading
    import webbrowser

    from data.errors import UnavailableError
    from data.settings import Settings
    from tools.accounts.sign_in import first_link
    from tools.demo import demo_settings
    from tools.service import Cairn
    from ui.web.server import open_site, run_until_stopped, server_for

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
        # Otherwise each reply's body waits 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    except OSError as error:
        raise UnavailableError(
            f"Cairn cannot listen on {host}, port {port} ({error.strerror}). Try another --port."
        ) from None
    cairn = Cairn(demo_settings(Settings()) if demo else Settings())
    site = open_site(cairn, demo)
    server = server_for(site)

    name = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    local = f"http://{name}:{listener.getsockname()[1]}"
    url = site.settings.address("/", local)
    say(f"Cairn is at {url} (Ctrl+C stops it)")
    if secret := None if demo else first_link(cairn):
        url = site.settings.address(f"/welcome/{secret}", local)
        say(f"Nobody has an account yet. This one-time link makes the first:\n{url}")
    if open_page:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    run_until_stopped(server, listener)
