"""The web and the model that a release's store is made against, and later resumed against."""

import json

from fakes import ferry_page
from scripted import ToolUse, faithful

PINNED_WEB = "http://web.invalid"  # Stands in stored text for the address of the test's own server.
LONG_TOPIC = "all the new ferries that small harbours have started to run"


def serve_ferries(web, count=4):
    links = [web.serve(f"/page/{number}", ferry_page(number)) for number in range(count)]
    web.serve("/search", {"results": [{"title": "Ferry", "url": link} for link in links]})


def script(request):
    schema = json.dumps(request.json.get("response_format", {}))
    has_tool_results = request.json["messages"][-1]["role"] == "tool"
    if "Use all your tools." in request.prompt and not has_tool_results:
        return (
            ToolUse("tide", {"town": "Ashby"}),
            ToolUse("motto_crew", {"place": "Brill"}),
            ToolUse("ask_question_to_coworker", {"coworker": "pilot", "question": "Is it safe?"}),
        )
    answers = {
        '"queries"': {"topic": "new ferries", "leave_out": [], "queries": ["new ferry"]},
        '"valid"': {"feedback": "", "valid": True},
        '"facts"': {"facts": ["The user takes the ferry."]},
        '"pack"': {"pack": ["boots"]},
        '"city"': {"city": "Oslo"},
    }
    for key, answer in answers.items():
        if key in schema:
            return answer
    return faithful(request)
