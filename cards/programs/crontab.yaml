version: 1
program: crontab
about: Lists, replaces and removes a user's scheduled cron jobs.
options: -u=<user>
checked: "3.0pl1"
operations: |
  0   -l  # lists the scheduled jobs
  2a  -e  # edits the scheduled jobs
  3d  <file>  # replaces all the scheduled jobs
  3d  -  # replaces all the scheduled jobs with its input
  3d  -r [-i]  # deletes all the scheduled jobs
