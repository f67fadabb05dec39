"""The pages, each as one answer with its style and script inside. They may load nothing else."""

import secrets
from functools import cache
from pathlib import Path

from aiohttp import web
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from companion.language import current_language, tr
from companion.phone import limits

_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def page(name: str, status: int = 200, **values: object) -> web.Response:
    nonce = secrets.token_urlsafe()
    template = _templates().get_template(f"{name}.html")
    return web.Response(
        status=status,
        text=template.render(values, tr=tr, language=current_language(), nonce=nonce, limits=limits),
        content_type="text/html",
        headers={"Content-Security-Policy": _POLICY.format(nonce=nonce)},
    )


@cache
def _templates() -> Environment:
    folder = Path(__file__).parent / "templates"
    return Environment(loader=FileSystemLoader(folder), autoescape=True, undefined=StrictUndefined)
