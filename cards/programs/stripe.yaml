version: 1
program: stripe
about: Stripe's command line for payments, customers and webhooks.
options: --api-key=<text> -p|--project-name=<name> --stripe-account=<id> -d|--data=<pair> -c|--confirm
operations: |
  0   <name> list|retrieve|search [--limit=<number>] [--live] [<id>]  # lists or shows records
  0   get <url>  # reads from the API
  0   version|status|resources|open|logs  # shows the account's state
  1   listen [-f|--forward-to=<url>] [-e|--events=<name>]  # forwards webhooks to this machine
  1   trigger|fixtures <name>  # creates test events
  2   login|logout  # signs in or out
  3   config --list  # shows the API keys
  3   listen --print-secret  # shows the webhook secret
  2   customers|products|prices|coupons create|update [<id>]  # creates or changes a record
  3   customers|products|prices|coupons create|update --live [<id>]  # changes a record of the live account
  3   refunds|charges|payouts|transfers|payment_intents|subscriptions|invoices|topups|credit_notes create|confirm|capture|pay|update|send_invoice|finalize_invoice [--amount=<number>] [--live] [<id>]  # moves money or bills a customer
  3d  <name> cancel|delete|void_invoice|detach [--live] <id>  # cancels or deletes a record
  3d  delete <url>  # deletes a record
  3   post <url> [--live]  # changes the account, and may move money
  3   webhook_endpoints create|update  # changes where payment events are sent
  3   disputes close|update <id>  # concedes or answers a dispute
  2p  events resend <id>  # delivers an event again
