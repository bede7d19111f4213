version: 1
service: bamboohr
about: Reads and changes employee and time-off records in BambooHR.
aliases: [bamboo hr]
operations: |
  2   create_time_off_request|add_time_off_request|update_time_off_request_status|submit_work_hours employee_id=<id>  # files or answers a request
  2a  add_employee|create_employee|update_employee|upload_employee_file employee_id=<id>  # changes an employee's record
  3d  terminate_employee employee_id=<id>  # ends someone's employment
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
