"""A host that caches eagerly, and can swap its release, hold Python back, or go away."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.folder is None:
            return  # The connection closes with no answer.
        if "/assets/python-" in self.path:
            self.server.python_allowed.wait()
        self.directory = str(self.server.folder)
        self.path = self.path.removeprefix("/course")
        # Two releases built in the same second would look alike by their dates.
        del self.headers["If-Modified-Since"]
        self.server.served.add(self.translate_path(self.path))
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


class StoppableHost(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = None
        self.python_allowed = threading.Event()
        self.python_allowed.set()
        self.served = set()
        self.url = f"http://127.0.0.1:{self.server_port}/course/"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.python_allowed.set()
        self.shutdown()
        self.server_close()
