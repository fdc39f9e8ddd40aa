"""The command line. Each command imports only what it needs: start-up time is most of a small check."""
