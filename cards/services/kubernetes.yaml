version: 1
service: kubernetes
about: Inspects and changes resources in a Kubernetes cluster.
aliases: [k8s, kube, kubectl]
checked: "mcp-server-kubernetes 4.1.7"
operations: |
  0   kubectl_get|get|kubectl_describe|describe|kubectl_logs|logs|explain_resource|ping name=<name> namespace=<env>  # shows resources or logs
  0   list_*|get_*|pods_list*|pods_get|pods_log|pods_top|nodes_top|resources_list|resources_get|events_list|namespaces_list|helm_list  # shows resources or logs
  3   kubectl_get|get|resources_get|resources_list|get_resource resourceType|kind=secret|secrets name=<name> namespace=<env>  # shows secrets
  3   configuration_view|get_secret  # shows credentials
  1   kubectl_context|context|port_forward|stop_port_forward name=<name>  # picks a context or forwards a port
  2p  kubectl_apply|apply|kubectl_create|create|kubectl_patch|patch|resources_create_or_update|pods_run name=<name> namespace=<env>  # creates or changes resources
  2p  kubectl_scale|scale|resources_scale|kubectl_rollout|rollout name=<name> namespace=<env>  # scales, restarts or rolls back a workload
  3   kubectl_scale|scale replicas=0 name=<name> namespace=<env>  # stops every pod of the workload
  0   kubectl_rollout|rollout subCommand=status|history name=<name>  # shows a rollout
  2p  install_helm_chart|upgrade_helm_chart|helm_install name=<name> namespace=<env>  # installs or upgrades a release
  3d  uninstall_helm_chart|helm_uninstall name=<name> namespace=<env>  # removes the release and its resources
  3d  kubectl_delete|delete|resources_delete|pods_delete name=<name> namespace=<env>  # deletes the resource
  4d  kubectl_delete|delete|resources_delete resourceType|kind=namespace|namespaces|ns|pv|pvc|persistentvolume|persistentvolumeclaim|crd name=<name>  # deletes it with all that it holds
  4d  delete_namespace name=<name>  # deletes the namespace and all that is in it
  2p  node_management nodeName=<name>  # changes whether the node takes pods
  3   node_management operation=drain|cordon nodeName=<name>  # takes the node out of service
  4d  kubectl_delete|delete allNamespaces=true  # deletes the matching resources in every namespace
  3d  cleanup|cleanup_pods  # deletes the resources that the server manages
  1   kubectl_reconnect  # connects to the cluster again
  3d  delete_*  # deletes what it names
