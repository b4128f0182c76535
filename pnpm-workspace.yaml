packages:
  - packages/*
  - playground
  - tools

# The tools live in a package of their own so that installing `cc` from git stays quick.
# These are the ones that tests and configuration files elsewhere in the tree import.
publicHoistPattern:
  - '@jest/globals'
  - '@types/*'
  - esbuild
  - fast-check
  - jest
  - playwright-core
  - ts-jest
