"""What Graphex and GiG need at run time. Training builds its inputs with the same code."""
