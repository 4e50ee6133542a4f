from crewroom.cli import main

main()
