"""nginx with deploy/nginx.conf, on loopback, under a certificate made for the occasion."""

from .services import Service, program
from .site import CHECKOUT
from .waiting import free_port

MAIN = """
daemon off;
pid nginx.pid;
events {{ worker_connections 8192; }}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path unused;
    uwsgi_temp_path unused;
    scgi_temp_path unused;
    {site}
}}
"""


class Nginx(Service):
    def __init__(self, web_port):
        self.program = program("nginx", "nginx")
        super().__init__()
        self.directory.chmod(0o755)  # under root, its workers are another user
        self.http_port = free_port()
        self.gpt2_port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = self.make_certificate()
        (self.directory / "nginx.conf").write_text(MAIN.format(site=self._site(web_port)))

    def _site(self, web_port):
        site = (CHECKOUT / "deploy/nginx.conf").read_text()
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{web_port}",
            "127.0.0.1:8001": f"127.0.0.1:{self.gpt2_port}",
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/bpe-classroom": str(self.directory),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        return site

    def command(self):
        return [self.program, "-p", self.directory, "-c", "nginx.conf", "-e", "stderr"]
