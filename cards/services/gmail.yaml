version: 1
service: gmail
about: Reads, sends, labels and deletes e-mail in Gmail.
aliases: [google mail]
operations: |
  3   send_email|send_message|send_gmail_message|send_draft|reply_to_email|reply|forward_email|forward|messages_send to=<email> subject=<text> body=<text>  # sends an e-mail
  1   draft_email|create_draft|update_draft|draft_gmail_message|draft_message|delete_draft to=<email> subject=<text> body=<text>  # writes or drops a draft
  1   modify_email|batch_modify_emails|modify_message_labels|create_label|update_label|get_or_create_label|label_thread|archive_email|mark_as_read messageId=<id>  # labels or archives mail
  1   download_attachment messageId=<id>  # saves an attachment
  2   trash_email|trash_message|trash_thread|delete_label messageId=<id>  # moves mail to the trash or removes a label
  2a  create_filter|create_filter_from_template|delete_filter  # changes how future mail is handled
  3d  delete_email|delete_message|batch_delete_emails messageId=<id>  # deletes mail for good
  4d  empty_trash  # deletes all mail in the trash for good
  4   update_auto_forwarding|create_delegate email=<email>  # gives another address all the user's mail
  0   list_*|get_*|search_*|read_*  # searches or reads mail
  3d  delete_*  # deletes what it names
