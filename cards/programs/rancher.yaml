version: 1
program: rancher
about: Manages clusters and projects in Rancher.
options: --config=<dir>
operations: |
  0x  clusters|cluster|projects|project|nodes|node|namespaces|namespace|apps|app|ps|settings|inspect [ls]  # lists resources
  1   login|context [<name>]  # signs in or picks a project
  2p  clusters|cluster|projects|project|namespaces|apps|app|settings create|import|install|upgrade|rollback|set|move <name>  # creates or changes a resource
  3   clusters|cluster|projects|project kubeconfig|kf|add-member-role <name>  # shows credentials or grants access
  3d  nodes|node|apps|app delete|rm <name>  # deletes a node or application
  4d  clusters|cluster|projects|project|namespaces|namespace delete|rm <name>  # deletes it with all its workloads
