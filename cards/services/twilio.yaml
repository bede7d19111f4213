version: 1
service: twilio
about: Sends text messages, places calls and manages phone numbers with Twilio.
operations: |
  3   send_sms|send_message|create_message|TwilioApiV2010--CreateMessage to=<email> body=<text>  # sends a paid text message
  3   make_call|create_call|TwilioApiV2010--CreateCall to=<email>  # places a paid call
  3   buy_phone_number|create_incoming_phone_number phone_number=<number>  # buys a phone number
  3   create_new_key|fetch_account|list_account  # creates or shows credentials
  0   list_*|get_*|fetch_*|TwilioApiV2010--ListMessage|TwilioApiV2010--FetchMessage|TwilioApiV2010--ListCall  # lists or shows messages, calls or numbers
  3d  delete_*|TwilioApiV2010--Delete*  # deletes a record or gives up a number
