import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def serve(tmp_path):
    """Serve a folder on this machine, under the path /prml, and return its address."""
    with contextlib.ExitStack() as stack:

        def start(folder):
            (tmp_path / "prml").symlink_to(folder)
            handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/prml"

        yield start
