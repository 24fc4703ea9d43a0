"""`python -m legenda`."""

from legenda.cli import main

if __name__ == "__main__":
    main()
