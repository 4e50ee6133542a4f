"""A newsletter as CrewAI tutorials make it: three tool-calling agents in sequence, and a summary call an article."""

import json

import crewroom.crewai_patches  # noqa: F401

# isort: split
import httpx
import newspaper
from crewai import LLM, Agent, Crew, Task
from crewai.tools import tool

web = httpx.Client()


def newsletter(topic: str, search_url: str, model_url: str) -> str:
    def agent(role: str, goal: str, tools: list) -> Agent:
        llm = LLM("openai/scripted", custom_openai=True, base_url=model_url, api_key="none")
        return Agent(role=role, goal=goal, backstory="You are good at this.", tools=tools, llm=llm)

    @tool("search_news")
    def search_news(query: str) -> str:
        """Search the news."""
        return json.dumps(web.post(f"{search_url}/news", json={"q": query, "num": 5}).json()["news"])

    @tool("summarise_page")
    def summarise_page(url: str) -> str:
        """Download an article and summarise it."""
        page = newspaper.Article(url, fetch_images=False)
        page.download(input_html=web.get(url).text)
        page.parse()
        writer = agent("Summariser", "Summarise articles.", [])
        description = f"Summarise:\n<article>\n{page.title}\n\n{' '.join(page.text.split())}\n</article>"
        task = Task(description=description, expected_output="Three sentences.", agent=writer)
        return Crew(agents=[writer], tasks=[task]).kickoff().raw

    jobs = [
        (agent("Searcher", "Find news.", [search_news]), f"Find five articles on {topic}.", "Their links."),
        (agent("Downloader", "Read articles.", [summarise_page]), "Summarise each article.", "Five summaries."),
        (agent("Editor", "Write newsletters.", []), "Write the newsletter.", "A title, an intro and the stories."),
    ]
    tasks = [Task(description=what, expected_output=wanted, agent=who) for who, what, wanted in jobs]
    return Crew(agents=[who for who, _, _ in jobs], tasks=tasks).kickoff().raw
