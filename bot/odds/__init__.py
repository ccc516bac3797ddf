"""Exact odds and their chart, worked out in a process of their own."""

from bot.odds.worker import Odds, OddsWorker

__all__ = ["Odds", "OddsWorker"]
