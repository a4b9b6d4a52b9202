from rocwise.cli import main

raise SystemExit(main())
