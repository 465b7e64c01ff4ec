"""Reads every item with the official Python client, and prints what it got as JSON.

Usage: read_all.py MODE URL, or read_all.py MODE COMMAND ARGUMENT...
"""

import asyncio
import json
import os
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.uri_template import UriTemplate
from mcp.types import PromptReference, ResourceTemplateReference


def transport(target, *args):
    if not target.startswith("http:"):
        return StdioServerParameters(command=target, args=list(args), env=dict(os.environ))
    headers = {"Authorization": f"Bearer {os.environ['CUEBOOK_TOKEN']}"}
    return streamable_http_client(target, http_client=httpx2.AsyncClient(headers=headers))


def plain(models):
    return [model.model_dump(mode="json", by_alias=True, exclude_none=True) for model in models]


async def fill(client, reference, names):
    """The first completion for each name, where there is one."""
    values = {}
    for name in names:
        offered = await client.complete(reference, {"name": name, "value": ""})
        values[name] = next(iter(offered.completion.values), "1")
    return values


async def main(mode, *server):
    async with Client(transport(*server), mode=mode) as client:
        prompts, resources = {}, {}
        for prompt in (await client.list_prompts()).prompts:
            required = [argument.name for argument in prompt.arguments or [] if argument.required]
            values = await fill(client, PromptReference(name=prompt.name), required)
            messages = (await client.get_prompt(prompt.name, values)).messages
            prompts[prompt.name] = {"values": values, "messages": plain(messages)}

        uris = [resource.uri for resource in (await client.list_resources()).resources]
        for listed in (await client.list_resource_templates()).resource_templates:
            template = UriTemplate.parse(listed.uri_template)
            reference = ResourceTemplateReference(uri=listed.uri_template)
            uris.append(template.expand(await fill(client, reference, template.variable_names)))
        for uri in uris:
            resources[uri] = plain((await client.read_resource(uri)).contents)

        got = {"version": client.protocol_version, "prompts": prompts, "resources": resources}
        json.dump(got, sys.stdout)


asyncio.run(main(*sys.argv[1:]))
