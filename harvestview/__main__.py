from harvestview.cli import main

main()
