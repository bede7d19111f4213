version: 1
program: twilio
about: Twilio's command line for messages, calls and phone numbers.
options: -p|--profile=<env> -o=<name>
operations: |
  0   *:list|*:fetch|debugger:logs:list [--sid=<id>]  # lists or shows records
  1   login|profiles:use|profiles:create|serverless:init|serverless:start [<name>]  # sets up the account or a project
  3   api:core:messages:create|api:core:calls:create|email:send [--to=<text>] [--from=<text>] [--body=<text>]  # sends a message or places a call
  3   api:core:incoming-phone-numbers:create|phone-numbers:buy:*  # buys a phone number
  3   phone-numbers:update|api:core:incoming-phone-numbers:update|api:core:keys:create|api:core:accounts:update [<id>]  # changes a number's routing or the account
  2p  serverless:deploy|serverless:promote [--environment=<env>] [--production]  # deploys functions
  3d  api:*:remove [--sid=<id>]  # deletes a record or gives up a number
