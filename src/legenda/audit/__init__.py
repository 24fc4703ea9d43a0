"""How far each edge of a graph can be trusted, and what else is amiss in it."""

from legenda.audit.auditing import audit_graph, judge_proposed
from legenda.audit.methods import METHODS

__all__ = ["METHODS", "audit_graph", "judge_proposed"]
