"""News as plain functions: feeds, articles and claim checks. Nothing here calls a model."""

from crewroom.news.articles import Article, Hit
from crewroom.news.claims import Check, check_claim
from crewroom.news.extract import extract_article
from crewroom.news.feeds import read_feed

__all__ = ["Article", "Check", "Hit", "check_claim", "extract_article", "read_feed"]
