version: 1
program: networksetup
about: Shows and changes macOS network services, DNS and proxies.
operations: |
  0   -listallnetworkservices|-listallhardwareports|-listnetworkserviceorder|-listpreferredwirelessnetworks|-getinfo|-getdnsservers|-getwebproxy|-getsecurewebproxy|-getsocksfirewallproxy|-getairportnetwork|-getairportpower|-getmacaddress [<name>]  # shows network settings
  3   -setdnsservers|-setsearchdomains <name> <host>  # changes where the machine looks up names
  3   -setwebproxy|-setsecurewebproxy|-setsocksfirewallproxy|-setautoproxyurl|-setwebproxystate|-setsecurewebproxystate|-setsocksfirewallproxystate <name> <host>  # changes the proxy that traffic goes through
  3   -setmanual|-setdhcp|-setv6off|-setairportpower|-setairportnetwork|-setnetworkserviceenabled|-switchtolocation <name>  # reconfigures the network
  3d  -removenetworkservice|-removepreferredwirelessnetwork|-removeallpreferredwirelessnetworks|-deletelocation <name>  # deletes network settings
