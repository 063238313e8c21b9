"""Trying house rules out before a table has them."""

import msgspec
from aiohttp import web

from tablewire.api.http import body
from tablewire.api.site import SITE, client_address
from tablewire.hub.context import new_context
from tablewire.table.rules_preview import preview_rules
from tablewire_schemas.bodies import RulesTrial


async def preview(request: web.Request) -> web.Response:
    trial = await body(request, RulesTrial)
    shown = await request.app[SITE].hub.readers.encode(
        client_address(request), lambda: msgspec.json.encode(preview_rules(trial, new_context()))
    )
    return web.Response(body=shown, content_type="application/json", charset="utf-8")
