"""The lessons, the manual and the library reference as a static site, built by Sphinx."""
