"""A real `moshbox tune`."""

import http.client
import json
import os
import subprocess
import urllib.parse

from support.program import command


class Tune:
    def __init__(self, *words, env=None):
        self.process = subprocess.Popen(
            command("tune", "--port", 0, *words), env={**os.environ, **(env or {})}, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip()
        self.url = urllib.parse.urlsplit(self.address)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        self.rest, self.said = self.process.communicate(timeout=30)
        assert self.process.returncode in (0, -9), self.said

    def request(self, path, body=None, headers=None):
        """The status and the body. A path with no leading / follows the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.url.port, timeout=60)
        connection.request("GET" if body is None else "POST", path if path.startswith("/") else self.url.path + path, body, headers or {})
        with connection.getresponse() as response:
            answer = response.status, response.read()
        connection.close()
        return answer

    def act(self, action, status=200, **body):
        answer = self.request(f"api/{action}", json.dumps(body))
        assert answer[0] == status, answer
        return json.loads(answer[1])["message"]
