"""How a corpus reaches this machine: its source, the routes to it, the cache and bundles."""
