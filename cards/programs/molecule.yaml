version: 1
program: molecule
about: Tests Ansible roles on throw-away instances.
options: -s|--scenario-name=<name>
operations: |
  0   list|matrix|drivers|syntax  # shows or checks the scenarios
  1   init|test|create|converge|verify|idempotence|prepare|dependency|check  # tests the role
  2   destroy|cleanup|reset  # removes the test instances
