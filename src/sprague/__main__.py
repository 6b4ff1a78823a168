from sprague.cli import main

main()
