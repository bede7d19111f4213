version: 1
service: workday
about: Reads and changes worker, pay and time-off records in Workday.
operations: |
  2   request_time_off|enter_time|update_contact_information worker_id=<id>  # files a request or changes contact details
  3   hire_employee|change_job|request_compensation_change|request_one_time_payment|submit_payroll_input worker_id=<id>  # changes someone's job or pay
  3d  terminate_employee worker_id=<id>  # ends someone's employment
  3   get_compensation|get_payslips|get_payment_elections|get_government_ids worker_id=<id>  # shows someone's pay, bank or identity details
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
