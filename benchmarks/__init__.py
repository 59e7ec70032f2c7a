"""How fast the library is, beside the tools it teaches. See docs/benchmarks.md."""
