"""A proxy on loopback that holds back chosen requests, or loses their replies."""

import http.client
import http.server
import threading


class BadLink(http.server.ThreadingHTTPServer):
    def __init__(self, url):
        self.asked, self.held, self.lost = [], None, None
        self.released = threading.Event()
        link = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                link.asked.append(self.path)
                if link.held and link.held in self.path:
                    link.released.wait(60)
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
                connection = http.client.HTTPConnection(url.removeprefix("http://"))
                connection.request(self.command, self.path, body, dict(self.headers))
                reply = connection.getresponse()
                content = reply.read()
                connection.close()
                if self.path == link.lost:
                    return self.send_error(504)
                self.send_response(reply.status)
                for name in "Content-Type", "Content-Length", "Content-Security-Policy":
                    if reply.getheader(name):
                        self.send_header(name, reply.getheader(name))
                self.end_headers()
                self.wfile.write(content)

            do_POST = do_GET

            def log_message(self, *unused):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def handle_error(self, *unused):
        """The browser has left the page."""

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()
