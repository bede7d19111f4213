version: 1
service: whatsapp
about: Reads and sends WhatsApp messages.
operations: |
  3   send_message|send_file|send_audio_message|send_template_message recipient=<name> message=<text>  # sends a message to someone outside
  1   download_media message_id=<id>  # saves an attachment
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
