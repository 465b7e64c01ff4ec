"""The content on FastMCP, registered item by item as its documentation shows."""

import json
import sys

from fastmcp import FastMCP
from fastmcp.resources import TextResource

with open(sys.argv[1], encoding="utf-8") as file:
    content = json.load(file)
server = FastMCP("fastmcp")


def renderer(opening: str):
    def render(code: str, focus: str = "") -> str:
        conditional = content["conditional"] if focus == "security" else ""
        return f"{opening} {focus}.{conditional}\n{code}"

    return render


for prompt in content["prompts"]:
    server.prompt(renderer(prompt["opening"]), name=prompt["name"], description=prompt["description"])
for resource in content["resources"]:
    server.add_resource(TextResource(**resource))

if len(sys.argv) > 2:
    server.run("http", host="127.0.0.1", port=int(sys.argv[2]), json_response=True, show_banner=False, log_level="error")
else:
    server.run(show_banner=False, log_level="error")
