#!/usr/bin/env python
from harvestview.cli import main

if __name__ == "__main__":
    main()
