"""Calls of verbs as JSON: their params, their limits, and JSON-RPC on standard input."""
