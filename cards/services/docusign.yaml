version: 1
service: docusign
about: Sends documents for signature and tracks envelopes in DocuSign.
operations: |
  3   create_envelope|create_envelope_from_template|send_envelope|resend_envelope|update_envelope|trigger_workflow emailSubject=<text>  # sends documents out for signature
  1   create_envelope|create_envelope_from_template status=created  # saves an envelope as a draft
  3d  void_envelope envelopeId=<id>  # voids the envelope for all signers
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
