"""The JSON Schema of the wire. `python -m mischia.protocol.schemas FOLDER` writes the published copy."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec

from . import replies, requests

MESSAGES: dict[str, Any] = {
    "resolve.request": requests.Request,
    "resolve.reply": replies.Done | replies.Question | replies.Refused | replies.Malformed,
    "advise.request": requests.AdviceRequest,
    "advise.reply": (
        replies.WayAdvice | replies.AimsAdvice | replies.NowAdvice | replies.Refused | replies.Malformed
    ),
    "survey.request": requests.SurveyRequest,
    "survey.reply": replies.Survey | replies.Malformed,
}


def documents() -> dict[str, str]:
    """Each schema file's name and text."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.json": json.dumps(dialect | msgspec.json.schema(message), indent=1) + "\n"
        for name, message in MESSAGES.items()
    }


if __name__ == "__main__":
    for name, text in documents().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8", newline="\n")
