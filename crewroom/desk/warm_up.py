"""Has the embedded model read the desk's examples early. That takes it a minute, which the first message is spared."""

from crewroom.desk.intents import SmallReading
from crewroom.desk.reading import small_models_prompt
from crewroom.models.choice import Model
from crewroom.models.client import ModelClient
from crewroom.models.providers import Listener, Request
from crewroom.models.usage import Budget, Usage
from crewroom.news.edition.model import Edition
from crewroom.settings import Settings


def warm_up(settings: Settings, model: Model, edition: Edition) -> None:
    client = ModelClient(model, settings, Budget(settings, Usage()))
    client.prepare(lambda _text, _fraction: None)
    client.ask(Request(small_models_prompt("thanks", edition), shape=SmallReading, max_tokens=1), Listener())
