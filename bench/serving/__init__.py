"""How fast the running site is. `python -m bench.serving --help` lists the parts."""
