version: 1
program: firewall-cmd
about: Manages firewalld zones, ports and services.
options: --zone=<name> --permanent -q|--quiet
checked: "1.3.3"
operations: |
  0   --state|--list-all|--list-all-zones|--list-ports|--list-services|--list-rich-rules|--get-zones|--get-active-zones|--get-default-zone|--get-services|--check-config  # shows the firewall
  0   --query-port|--query-service|--info-zone|--info-service=<name>  # shows the firewall
  3   --add-port|--add-service|--add-source|--add-rich-rule|--add-forward-port=<text>  # changes what traffic the firewall lets in
  3   --remove-port|--remove-service|--remove-source|--remove-rich-rule|--remove-forward-port|--delete-zone=<text>  # removes a firewall rule
  3   --set-default-zone|--set-target|--change-interface|--add-interface|--new-zone=<name>  # changes which rules apply
  3   --add-masquerade|--remove-masquerade|--runtime-to-permanent|--complete-reload|--panic-off  # changes the firewall
  2p  --reload  # reloads the firewall
  4   --panic-on  # drops all network traffic, and every remote session
  4d  --reset-to-defaults  # discards the whole firewall configuration
